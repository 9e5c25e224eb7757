package dev.seedwalk.paths;

import android.app.Activity;
import android.content.Intent;
import android.os.Bundle;

/** One handler in a base class, which leads elsewhere on each page. */
public abstract class ColourPage extends Activity {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    setContentView(R.layout.colour);
    findViewById(R.id.next).setOnClickListener(view -> startActivity(new Intent(this, next())));
  }

  abstract Class<?> next();
}
