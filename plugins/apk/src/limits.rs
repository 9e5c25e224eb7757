//! The sizes past which an app, or a part of it, is refused. All are far above what real apps need.

const MIB: u64 = 1 << 20;

/// Files in one archive.
pub const ENTRIES: usize = 500_000;
/// APKs that make up one split app.
pub const PARTS: usize = 500;
/// Bytes of all the APKs inside an `.apks` or `.xapk` file that are compressed a second time.
pub const NESTED_BYTES: u64 = 1024 * MIB;
/// Bytes of one unpacked file, unless a lower limit applies.
pub const FILE_BYTES: u64 = 256 * MIB;
/// DEX files.
pub const DEX_FILES: usize = 1000;
/// Bytes of all DEX files together, unpacked.
pub const DEX_BYTES: u64 = 1024 * MIB;
/// How many times its packed size a file of over a megabyte may unpack to. Code and resource tables stay below 30.
pub const PACKING_RATIO: u64 = 200;
/// Bytes of one compiled XML file.
pub const XML_BYTES: u64 = 16 * MIB;
/// Nesting of elements in an XML file.
pub const XML_DEPTH: usize = 200;
/// References followed from one resource to the next.
pub const REFERENCE_DEPTH: usize = 32;
/// Configurations (locales, densities and so on) of one type of resource.
pub const CONFIGURATIONS: usize = 5000;
/// Bytes of a class, method or field name in DEX.
pub const NAME_BYTES: usize = 4096;
