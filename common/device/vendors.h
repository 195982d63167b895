/* Where OpenCL drivers are registered, and where they lie when they are not. Paths and lists that
 * these functions return are the caller's. */
#pragma once

#include "common/device/probe.h"

#define SYSTEM_VENDORS "/etc/OpenCL/vendors"

typedef enum {
    ORIGIN_REGISTERED,
    ORIGIN_MISNAMED,
    ORIGIN_UNREAD_FOLDER,
    ORIGIN_UNREGISTERED
} Origin;

typedef struct {
    char *source;        /* the vendor file or variable that names it, or NULL */
    char *library;       /* what to load, or NULL if the file names nothing */
    ProbeAnswer listing; /* what it offers alone, once it has been asked */
    /* Only a search of the whole machine, such as the doctor's, fills in the rest. */
    Origin origin;
    char *written;    /* the name as it was registered, if the library lies elsewhere */
    ProbeAnswer load; /* of the library */
} Driver;
typedef LIST_OF(Driver) Drivers;

void driver_clear(Driver *driver);
void drivers_clear(Drivers *drivers);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Drivers, drivers_clear)

/* Whether the loader at this path reads this variable. */
bool loader_obeys(const char *loader, const char *variable);

/* The folder that the loader at this path reads when no variable names another. */
char *vendors_default_folder(const char *loader);

/* The folder that it reads now, unless OCL_ICD_VENDORS names a single driver. */
char *vendors_active_folder(const char *loader);

/* The value of a variable, or NULL if it is unset or empty. */
const char *vendors_setting(const char *name);

/* The folder that `clbook doctor --fix` fills. */
char *vendors_private_folder(const DevicePaths *paths);

/* The library that a vendor file means to name, however oddly it was saved, or NULL. */
char *vendors_library_in(const char *file);

void vendors_add_file(Drivers *drivers, const char *file);

/* The drivers named by the .icd files of a folder. */
Drivers vendors_in_folder(const char *folder);

/* The drivers that this loader is asked to load, by its folder or by variables. */
Drivers vendors_registered(const char *loader);

/* Libraries that well-known drivers install. Most will not be there. */
Drivers vendors_well_known(void);

/* What to call a vendor file for this library: nvidia.icd for libnvidia-opencl.so.1. */
char *vendors_file_name(const char *library);

/* Whether a variable bears on which devices a program sees. */
bool vendors_steered_by(const char *variable);
