/* Has a call of one of these functions pass its place, for messages. The functions themselves are still there, for a
 * pointer or another language. Nothing here is part of the API. */
#ifndef GANTRY_DETAILS_SITES_H
#define GANTRY_DETAILS_SITES_H

#ifndef GANTRY_DETAIL_NO_SITES
#define gantry_copy(...) gantry_copy_at(__VA_ARGS__, GANTRY_HERE(NULL))
#define gantry_fill_arg(...) gantry_fill_at(__VA_ARGS__, GANTRY_HERE(NULL))
#define gantry_upload_typed(...) gantry_upload_at(__VA_ARGS__, GANTRY_HERE(NULL))
#define gantry_download_typed(...) gantry_download_at(__VA_ARGS__, GANTRY_HERE(NULL))
#endif

#endif
