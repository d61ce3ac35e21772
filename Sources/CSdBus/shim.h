#include <systemd/sd-bus.h>

// sd-bus wants the rows of a vtable made by its macros, which Swift cannot call. A row points to
// the strings that it is given.

static inline sd_bus_vtable segue_bus_start_row(void) {
  return (sd_bus_vtable)SD_BUS_VTABLE_START(0);
}

/// A method without a result. Each of the arguments' names ends with a zero, and so do they all.
static inline sd_bus_vtable segue_bus_method_row(const char *name, const char *signature,
                                                 const char *argument_names,
                                                 sd_bus_message_handler_t handler) {
  return (sd_bus_vtable)SD_BUS_METHOD_WITH_NAMES(name, signature, argument_names, "", , handler, 0);
}

static inline sd_bus_vtable segue_bus_signal_row(const char *name, const char *signature,
                                                 const char *argument_names) {
  return (sd_bus_vtable)SD_BUS_SIGNAL_WITH_NAMES(name, signature, argument_names, 0);
}

/// Without `set`, it is read-only.
static inline sd_bus_vtable segue_bus_property_row(const char *name, const char *signature,
                                                   sd_bus_property_get_t get,
                                                   sd_bus_property_set_t set, uint64_t flags) {
  if (set == NULL) return (sd_bus_vtable)SD_BUS_PROPERTY(name, signature, get, 0, flags);
  return (sd_bus_vtable)SD_BUS_WRITABLE_PROPERTY(name, signature, get, set, 0, flags);
}

static inline sd_bus_vtable segue_bus_end_row(void) { return (sd_bus_vtable)SD_BUS_VTABLE_END; }
