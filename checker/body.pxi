# The container: a header, then the body as one xz stream, read a piece at a time.

MAGIC = b"TTTPROOF"
VERSIONS = 1, 2, 3, 4
IN_FOLDER = 3  # the first version whose lemmas may be left to other files
WIDE_VERSION = 4


class Body:
    def __init__(self, file):
        header = file.read(17)
        if not header or not MAGIC.startswith(header[:8]):
            raise Rejected("this is not a proof file")
        if len(header) < 17:
            raise Rejected("the file is cut short")
        if header[8] not in VERSIONS:
            raise Rejected(f"the format has version {header[8]}; this checker reads 1 to 4")
        self.version = header[8]
        self.left = within(int.from_bytes(header[9:], "little"), MAX_BODY, "bytes in the body")
        self.file = file
        self.xz = lzma.LZMADecompressor(lzma.FORMAT_XZ, memlimit=MAX_XZ_MEMORY)

    def inflate(self, size):
        """The next `size` bytes, or fewer at the end of the xz stream."""
        data = bytearray()
        while len(data) < size and not self.xz.eof:
            packed = b""
            if self.xz.needs_input and not (packed := self.file.read(1 << 16)):
                raise Rejected("the file is cut short")
            try:
                data += self.xz.decompress(packed, size - len(data))
            except lzma.LZMAError as error:
                raise Rejected(f"the body does not decompress: {error}") from None
        return bytes(data)

    def take(self, size):
        self.left -= size
        if self.left < 0 or len(data := self.inflate(size)) < size:
            raise Rejected("the body is cut short")
        return data

    def number(self, size):
        return int.from_bytes(self.take(size), "little")

    def cells(self, count):
        if self.version == WIDE_VERSION:
            return wide_cells(self.take(2 * count))
        return list(self.take(count))

    def finish(self):
        """Reading to the end of the xz stream also tests its checksum."""
        if self.left or self.inflate(1) or self.xz.unused_data or self.file.read(1):
            raise Rejected("the file does not end with its last lemma")


def wide_cells(data):
    """Two bytes each. The high one comes first, and so is never taken for a token."""
    return [high * 256 + low for high, low in zip(data[::2], data[1::2])]


def within(number, limit, what):
    if number > limit:
        raise Rejected(f"{number:,} {what} is past the limit of {limit:,}")
    return number
