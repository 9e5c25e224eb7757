package dev.seedwalk.paths;

import android.app.ListActivity;
import android.os.Bundle;
import android.view.View;
import android.view.ViewGroup;
import android.widget.BaseAdapter;
import android.widget.ListView;

/** A list whose rows have a button of their own. */
public final class Rows extends ListActivity {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    setContentView(R.layout.rows);
    setListAdapter(new Adapter());
  }

  @Override
  protected void onListItemClick(ListView list, View row, int position, long id) {
    new Router(this).open(Red.class);
  }

  private final class Adapter extends BaseAdapter {
    @Override
    public int getCount() {
      return 3;
    }

    @Override
    public Object getItem(int position) {
      return position;
    }

    @Override
    public long getItemId(int position) {
      return position;
    }

    @Override
    public View getView(int position, View old, ViewGroup parent) {
      View row = old != null ? old : getLayoutInflater().inflate(R.layout.row, parent, false);
      row.findViewById(R.id.row_button)
          .setOnClickListener(view -> new Router(Rows.this).open(Green.class));
      return row;
    }
  }
}
