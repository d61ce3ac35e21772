#include <systemd/sd-bus.h>

/// `sd_bus_reply_method_errorf` is variadic.
static inline int segue_bus_refuse(sd_bus_message *call, const char *name, const char *reason) {
  return sd_bus_reply_method_errorf(call, name, "%s", reason);
}
