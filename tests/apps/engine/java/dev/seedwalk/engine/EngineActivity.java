package dev.seedwalk.engine;

import io.flutter.embedding.android.FlutterActivity;

/** The launcher of an app that is drawn by its engine. */
public class EngineActivity extends FlutterActivity {}
