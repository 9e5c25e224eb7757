package dev.seedwalk.jetpack;

import android.app.Activity;

/** A place to arrive at. */
public final class Red extends Activity {}
