package dev.seedwalk.host.system.content;

import android.Manifest;
import android.content.ContentUris;
import android.content.ContentValues;
import android.database.Cursor;
import android.database.DatabaseUtils;
import android.net.Uri;
import android.provider.ContactsContract;
import android.provider.ContactsContract.CommonDataKinds.Email;
import android.provider.ContactsContract.CommonDataKinds.Phone;
import android.provider.ContactsContract.CommonDataKinds.StructuredName;
import android.provider.ContactsContract.CommonDataKinds.StructuredPostal;
import android.provider.ContactsContract.Contacts;
import android.provider.ContactsContract.Data;
import android.provider.ContactsContract.RawContacts;
import dev.seedwalk.host.system.Server;
import dev.seedwalk.host.system.packages.Permissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Two made-up contacts, each with a name, a phone number, an email and a postal address. */
final class ContactsProvider extends EmptyProvider {
  private static final Map<String, String> DATA_KINDS =
      Map.of(
          "phones",
          Phone.CONTENT_ITEM_TYPE,
          "emails",
          Email.CONTENT_ITEM_TYPE,
          "postals",
          StructuredPostal.CONTENT_ITEM_TYPE);

  private Table table;

  @Override
  public boolean onCreate() {
    List<String> hidden =
        List.of(
            "number",
            "normalized_number",
            "type",
            "label",
            "title",
            "group_visible",
            "deleted",
            "snippet",
            "system_id",
            "data_id");
    table = new Table("contacts.db", hidden, Data.class, Contacts.class, RawContacts.class);
    if (table.isFresh()) {
      add(1, "Sample", "Contact", "+12025550101");
      add(2, "Test", "Person", "+12025550102");
    }
    return true;
  }

  @Override
  public Cursor query(
      Uri uri, String[] projection, String selection, String[] arguments, String order) {
    if (Server.records().pickedUris.stream()
        .noneMatch(picked -> uri.toString().startsWith(picked.toString()))) {
      Permissions.enforceAny(
          "reading " + uri, Manifest.permission.READ_CONTACTS, Manifest.permission.WRITE_CONTACTS);
    }
    return table.query(
        view(uri), projection, selection, arguments, order, uri.getQueryParameter("limit"));
  }

  @Override
  public String getType(Uri uri) {
    List<String> path = uri.getPathSegments();
    boolean one = uri.toString().matches(".*/(\\d+|lookup/.*)");
    if (path.contains("data") && one) {
      return table.column(Data.MIMETYPE, "_id=" + ContentUris.parseId(uri), null).stream()
          .findFirst()
          .orElse(null);
    }
    String type =
        path.size() > 1 && DATA_KINDS.containsKey(path.get(1))
            ? DATA_KINDS.get(path.get(1))
            : Contacts.CONTENT_ITEM_TYPE;
    return one ? type : type.replace(".item/", ".dir/");
  }

  /** The row that a picker returns for a MIME type, or null if that is not about contacts. */
  Uri pick(String type) {
    if (type.matches("vnd.android.cursor.(dir|item)/(contact|raw_contact|person)")) {
      return Contacts.getLookupUri(1, "1");
    }
    String kind =
        type.replace(".dir/", ".item/").replaceFirst("(_v2)?$", "_v2").replace("_v2_v2", "_v2");
    List<String> ids = table.column(Data._ID, "1", Data.MIMETYPE + "=?", kind);
    return ids.isEmpty() ? null : Uri.withAppendedPath(Data.CONTENT_URI, ids.get(0));
  }

  private String view(Uri uri) {
    List<String> path = new ArrayList<>(uri.getPathSegments());
    String root = path.isEmpty() ? "" : path.remove(0);
    List<String> conditions = new ArrayList<>(List.of("1"));
    if (root.equals("data") && !path.isEmpty() && DATA_KINDS.containsKey(path.get(0))) {
      conditions.add(isKind(DATA_KINDS.get(path.remove(0))));
    }
    String id =
        path.stream().filter(segment -> segment.matches("\\d{1,9}")).findFirst().orElse(null);
    if (root.equals("phone_lookup")) {
      String number = DatabaseUtils.sqlEscapeString(String.valueOf(uri.getLastPathSegment()));
      return table.rowsWithId(Data.CONTACT_ID, "", "number=" + number);
    } else if (path.size() > 1 && path.get(0).equals("filter")) {
      String text = DatabaseUtils.sqlEscapeString("%" + path.get(1) + "%");
      conditions.add("(display_name LIKE " + text + " OR data1 LIKE " + text + ")");
    } else if (id != null) {
      conditions.add((root.equals("data") ? Data._ID : Data.CONTACT_ID) + "=" + id);
    }
    String where = String.join(" AND ", conditions);
    if (root.equals("data")
        || root.equals("raw_contact_entities")
        || path.contains("data")
        || path.contains("entities")
        || path.contains("entity")) {
      return Table.rows(where);
    }
    boolean people =
        (root.equals("contacts") || root.equals("raw_contacts")) && !path.contains("photo");
    return people
        ? table.rowsWithId(
            Data.CONTACT_ID, "", where + " AND " + isKind(StructuredName.CONTENT_ITEM_TYPE))
        : Table.rows("0");
  }

  private void add(int id, String given, String family, String number) {
    ContentValues person = new ContentValues();
    String name = given + " " + family;
    List.of(Data.CONTACT_ID, Data.RAW_CONTACT_ID, Contacts.NAME_RAW_CONTACT_ID, Contacts.LOOKUP_KEY)
        .forEach(column -> person.put(column, id));
    List.of(Contacts.DISPLAY_NAME, Contacts.SORT_KEY_PRIMARY)
        .forEach(column -> person.put(column, name));
    List.of(Contacts.DISPLAY_NAME_ALTERNATIVE, Contacts.SORT_KEY_ALTERNATIVE)
        .forEach(column -> person.put(column, family + ", " + given));
    List.of(
            Contacts.HAS_PHONE_NUMBER,
            Contacts.IN_VISIBLE_GROUP,
            Contacts.IN_DEFAULT_DIRECTORY,
            Data.IS_PRIMARY)
        .forEach(column -> person.put(column, 1));
    List.of(Contacts.STARRED, Contacts.TIMES_CONTACTED, RawContacts.DELETED)
        .forEach(column -> person.put(column, 0));
    addData(person, StructuredName.CONTENT_ITEM_TYPE, name, given, family);
    addData(person, Email.CONTENT_ITEM_TYPE, given.toLowerCase(Locale.ROOT) + "@example.com", "1");
    addData(person, StructuredPostal.CONTENT_ITEM_TYPE, id + " Example Street", "1");
    person.put(ContactsContract.PhoneLookup.NUMBER, number);
    addData(
        person, Phone.CONTENT_ITEM_TYPE, number, String.valueOf(Phone.TYPE_MOBILE), null, number);
  }

  private void addData(ContentValues person, String kind, String... data) {
    ContentValues row = new ContentValues(person);
    row.put(Data.MIMETYPE, kind);
    for (int i = 0; i < data.length; i++) {
      row.put("data" + (i + 1), data[i]);
    }
    table.insert(row);
  }

  private static String isKind(String kind) {
    return Data.MIMETYPE + "='" + kind + "'";
  }
}
