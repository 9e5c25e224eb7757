package dev.seedwalk.modern;

import android.app.Application;
import dagger.hilt.android.HiltAndroidApp;

/** Starts as a typical app of today does. */
@HiltAndroidApp(Application.class)
public final class App extends Hilt_App {}
