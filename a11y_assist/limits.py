"""The largest inputs that are read. Each is far above real use; past it, input is refused at once."""

MAX_DUMP_BYTES = 32 * 2**20
MAX_SCREENSHOT_BYTES = 64 * 2**20
MAX_PIXELS = 40_000_000
MAX_NODES = 50_000
MAX_DEPTH = 250
MAX_ZIP_MEMBERS = 100_000
