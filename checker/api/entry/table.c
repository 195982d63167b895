/* Gathers each ENTRY_POINT. */
#include "checker/dispatch/dispatch.h"

DEFINE_DISPATCH_TABLE(strict_dispatch, strict_)
