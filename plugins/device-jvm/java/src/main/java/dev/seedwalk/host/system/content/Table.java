package dev.seedwalk.host.system.content;

import android.content.ContentValues;
import android.database.Cursor;
import android.database.DatabaseUtils;
import android.database.sqlite.SQLiteDatabase;
import android.database.sqlite.SQLiteException;
import android.database.sqlite.SQLiteQueryBuilder;
import android.provider.BaseColumns;
import android.provider.Column;
import dev.seedwalk.host.boot.Reflect;
import dev.seedwalk.host.system.Server;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A system provider's one table, with the columns that its contract classes name. */
final class Table {
  private static final String NAME = "files";

  final SQLiteDatabase db;
  private final Set<String> columns = new LinkedHashSet<>();
  private final boolean fresh;

  Table(String file, List<String> hiddenColumns, Class<?>... contracts) {
    Map<String, String> types = new LinkedHashMap<>();
    types.put(BaseColumns._ID, "INTEGER PRIMARY KEY AUTOINCREMENT");
    for (Class<?> contract : contracts) {
      for (Field field : contract.getFields()) {
        if (field.getType() == String.class
            && Reflect.read(field, null) instanceof String name
            && name.matches("[a-z_][a-z_0-9]*")) {
          types.putIfAbsent(name, typeOf(field, name));
        }
      }
    }
    hiddenColumns.forEach(name -> types.putIfAbsent(name, "NUMERIC"));
    types.remove(BaseColumns._COUNT);
    columns.addAll(types.keySet());
    db = SQLiteDatabase.openOrCreateDatabase("/data/system/" + file, null);
    fresh = db.getVersion() == 0;
    if (fresh) {
      String all =
          types.entrySet().stream()
              .map(each -> "`" + each.getKey() + "` " + each.getValue())
              .collect(Collectors.joining(","));
      db.execSQL("CREATE TABLE " + NAME + "(" + all + ")");
      db.setVersion(1);
    }
  }

  /** Whether the table was just made, and so has no rows. */
  boolean isFresh() {
    return fresh;
  }

  /** A query of {@code view} as a table, in which the caller's own clauses can name any column. */
  Cursor query(
      String view,
      String[] projection,
      String selection,
      String[] arguments,
      String order,
      String limit) {
    SQLiteQueryBuilder builder = new SQLiteQueryBuilder();
    builder.setTables("(" + view + ")");
    try {
      return builder.query(db, projection, selection, arguments, null, null, order, limit);
    } catch (SQLiteException e) {
      if (String.valueOf(e.getMessage()).contains("no such")) {
        Server.limit("a system provider lacks part of a phone's schema: " + e.getMessage());
      }
      throw e;
    }
  }

  /** Every column of the rows that match, as a view for {@link #query}. */
  static String rows(String where) {
    return "SELECT * FROM " + NAME + " WHERE " + where;
  }

  /** As {@link #rows}, with another expression as {@code _id}, and those of {@code extra} added. */
  String rowsWithId(String id, String extra, String where) {
    String others =
        columns.stream().skip(1).map(name -> "`" + name + "`").collect(Collectors.joining(","));
    return "SELECT " + id + " AS _id," + extra + others + " FROM " + NAME + " WHERE " + where;
  }

  long insert(ContentValues values) {
    return db.insert(NAME, null, known(values));
  }

  int update(ContentValues values, String where, String selection, String[] arguments) {
    ContentValues known = known(values);
    return known.isEmpty()
        ? 0
        : db.update(NAME, known, DatabaseUtils.concatenateWhere(where, selection), arguments);
  }

  int delete(String where, String selection, String[] arguments) {
    return db.delete(NAME, DatabaseUtils.concatenateWhere(where, selection), arguments);
  }

  /** One column of the rows that match. */
  List<String> column(String name, String where, String selection, String... arguments) {
    List<String> values = new ArrayList<>();
    try (Cursor rows =
        query(rows(where), new String[] {name}, selection, arguments, BaseColumns._ID, null)) {
      while (rows.moveToNext()) {
        values.add(rows.getString(0));
      }
    }
    return values;
  }

  private ContentValues known(ContentValues values) {
    ContentValues known = new ContentValues(values);
    known.keySet().retainAll(columns);
    return known;
  }

  private static String typeOf(Field field, String name) {
    Column column = field.getAnnotation(Column.class);
    if (column == null) {
      return name.endsWith("_id") ? "INTEGER" : "TEXT";
    }
    return column.value() == Cursor.FIELD_TYPE_STRING ? "TEXT" : "NUMERIC";
  }
}
