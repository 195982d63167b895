/* The version of the whole project. The packaging scripts read it from here. */
#pragma once

#define WORKBOOK_VERSION "0.1.0"
