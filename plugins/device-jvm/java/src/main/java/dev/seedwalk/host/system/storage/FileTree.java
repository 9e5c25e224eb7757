package dev.seedwalk.host.system.storage;

import dev.seedwalk.jdk.FileTimes;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The contents of a folder, held in memory. */
public final class FileTree {
  /** A file, or a folder if it has no bytes. {@code modified} is on the device's clock. */
  private record Item(byte[] bytes, long modified) {}

  /** By path from the root, so that a folder comes before what it holds. */
  private final SortedMap<Path, Item> items = new TreeMap<>();

  /** An empty folder. */
  FileTree() {}

  /** Reads {@code root}. Files that are as in {@code previous}, which may be null, share memory. */
  static FileTree read(Path root, FileTree previous) throws IOException {
    FileTree tree = new FileTree();
    for (Path path : list(root)) {
      Path name = root.relativize(path);
      long modified = onDevice(name).lastModified();
      if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
        tree.items.put(name, new Item(null, modified));
      } else if (Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)) {
        byte[] bytes = Files.readAllBytes(path);
        Item old = previous == null ? null : previous.items.get(name);
        tree.items.put(
            name,
            new Item(old != null && Arrays.equals(old.bytes, bytes) ? old.bytes : bytes, modified));
      }
    }
    return tree;
  }

  /** Makes {@code root} hold exactly this tree. */
  void write(Path root) throws IOException {
    List<Path> present = list(root);
    Collections.reverse(present);
    for (Path path : present) {
      if (!isIntact(path, items.get(root.relativize(path)))) {
        Files.delete(path);
      }
    }
    FileTimes.clear();
    for (Map.Entry<Path, Item> entry : items.entrySet()) {
      Path path = root.resolve(entry.getKey());
      Item item = entry.getValue();
      if (item.bytes == null) {
        Files.createDirectories(path);
      } else if (!Files.exists(path)) {
        Files.write(path, item.bytes);
      }
      FileTimes.set(true, onDevice(entry.getKey()), item.modified);
    }
  }

  private static boolean isIntact(Path path, Item item) throws IOException {
    if (item == null || item.bytes == null) {
      return item != null && Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS);
    }
    return Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)
        && Files.size(path) == item.bytes.length
        && Arrays.equals(Files.readAllBytes(path), item.bytes);
  }

  private static File onDevice(Path name) {
    return new File("/" + name);
  }

  private static List<Path> list(Path root) throws IOException {
    try (Stream<Path> paths = Files.walk(root)) {
      return paths.skip(1).collect(Collectors.toList());
    }
  }
}
