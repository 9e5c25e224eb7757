package io.flutter.embedding.android;

import android.app.Activity;

/** Stands in for Flutter's, of which only the name matters. */
public class FlutterActivity extends Activity {}
