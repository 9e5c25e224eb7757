package dev.seedwalk.shelf;

import android.app.Activity;
import android.content.Intent;
import android.os.Bundle;
import android.widget.ArrayAdapter;
import android.widget.LinearLayout;
import android.widget.ListView;
import android.widget.TextView;
import java.util.List;

/** Three folders, in rows that nothing but their texts and their order tells apart. */
public final class HomeActivity extends Activity {
  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    LinearLayout page = new LinearLayout(this);
    page.setOrientation(LinearLayout.VERTICAL);
    if (Edition.SECOND) {
      TextView banner = new TextView(this);
      banner.setText("Nouveau : Shelf parle fran\u00e7ais");
      banner.setHeight(150);
      page.addView(banner);
    }
    List<Integer> order = Edition.SECOND ? List.of(2, 0, 1) : List.of(0, 1, 2);
    List<String> names =
        Edition.SECOND
            ? List.of("Corbeille", "Brouillons", "Classeur")
            : List.of("Drafts", "Archive", "Bin");
    ListView folders = new ListView(this);
    folders.setAdapter(new ArrayAdapter<>(this, android.R.layout.simple_list_item_1, names));
    folders.setOnItemClickListener(
        (list, row, position, id) ->
            startActivity(
                new Intent(this, FolderActivity.class).putExtra("folder", order.get(position))));
    page.addView(folders);
    setContentView(page);
  }
}
