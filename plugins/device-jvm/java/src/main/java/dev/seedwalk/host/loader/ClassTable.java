package dev.seedwalk.host.loader;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The translator's list of the app's classes. */
final class ClassTable {
  /** {@code guard} is the id of the class to initialise before this one is used, or -1. */
  record Row(String name, boolean own, int guard) {}

  private final List<Row> rows = new ArrayList<>();
  private final Map<String, Row> byName = new HashMap<>();

  ClassTable(Path file) throws IOException {
    for (String line : Files.readAllLines(file)) {
      String[] columns = line.split(" ", 3);
      Row row = new Row(columns[2], columns[0].equals("1"), Integer.parseInt(columns[1]));
      rows.add(row);
      byName.put(row.name, row);
    }
  }

  int size() {
    return rows.size();
  }

  List<String> names() {
    return rows.stream().map(Row::name).toList();
  }

  Row get(int id) {
    return rows.get(id);
  }

  /** Null if the app has no such class. */
  Row find(String name) {
    return byName.get(name);
  }
}
