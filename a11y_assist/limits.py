"""The largest inputs that are read. Each is far above real use; past it, input is refused at once."""

MAX_DUMP_BYTES = 32 * 2**20
MAX_NODES = 50_000
MAX_DEPTH = 250
MAX_NODE_CHARACTERS = 1_000_000
MAX_ATTRIBUTES = 200

MAX_SCREENSHOT_BYTES = 64 * 2**20
MAX_PIXELS = 40_000_000

MAX_ZIP_MEMBERS = 100_000
MAX_ZIP_INDEX_BYTES = 20 * 2**20
MAX_UNZIPPED_BYTES = 16 * 2**30
