package dev.seedwalk.host.system.web;

import android.content.Context;
import android.graphics.Color;
import android.graphics.Rect;
import android.os.Handler;
import android.text.Html;
import android.text.Spanned;
import android.view.ContextThemeWrapper;
import android.view.KeyEvent;
import android.view.View;
import android.view.ViewGroup;
import android.webkit.WebView;
import android.widget.LinearLayout;
import android.widget.ScrollView;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A web view's {@link WebViewProvider.ViewDelegate}. It shows a page as ordinary child views, so
 * that drawing, scrolling, touches and the hierarchy need nothing of their own.
 */
final class WebFrame {
  /** More than a user reads, and few enough to lay out quickly. */
  private static final int MAX_PARAGRAPHS = 80;

  private static final int MAX_HTML_CHARS = 40_000;
  private static final Pattern INVISIBLE =
      Pattern.compile("(?is)<(script|style|title)\\b.*?</\\1\\s*>|<img\\b[^>]*>");

  private final WebView view;
  private final WebView.PrivateAccess access;
  private final Consumer<String> follow;
  private ScrollView content;

  WebFrame(WebView view, WebView.PrivateAccess access, Consumer<String> follow) {
    this.view = view;
    this.access = access;
    this.follow = follow;
  }

  void show(String html) {
    // The app's theme is for its own views: a page is black on white.
    Context context =
        new ContextThemeWrapper(
            view.getContext().getApplicationContext(), android.R.style.Theme_Material_Light);
    LinearLayout column = new LinearLayout(context);
    column.setOrientation(LinearLayout.VERTICAL);
    String visible =
        INVISIBLE
            .matcher(html)
            .replaceAll("")
            .replaceAll("(?i)</(tr|dt|dd|pre|section|nav)>", "<br>$0");
    Spanned text =
        Html.fromHtml(
            visible.substring(0, Math.min(visible.length(), MAX_HTML_CHARS)),
            Html.FROM_HTML_MODE_COMPACT);
    Matcher line = Pattern.compile("\\S.*").matcher(text.toString());
    while (line.find() && column.getChildCount() < MAX_PARAGRAPHS) {
      column.addView(
          new Paragraph(context, (Spanned) text.subSequence(line.start(), line.end()), follow));
    }
    view.removeView(content);
    content = new ScrollView(context);
    content.setBackgroundColor(Color.WHITE);
    content.addView(column);
    view.addView(content, 0);
  }

  int contentHeight() {
    return content == null ? 0 : content.getChildAt(0).getHeight();
  }

  public void onMeasure(int widthSpec, int heightSpec) {
    int width = View.MeasureSpec.getSize(widthSpec);
    for (int i = 0; i < view.getChildCount(); i++) {
      view.getChildAt(i)
          .measure(View.MeasureSpec.makeMeasureSpec(width, View.MeasureSpec.EXACTLY), heightSpec);
    }
    access.setMeasuredDimension(
        width, View.resolveSize(content == null ? 0 : content.getMeasuredHeight(), heightSpec));
  }

  public boolean setFrame(int left, int top, int right, int bottom) {
    return access.super_setFrame(left, top, right, bottom);
  }

  public void setLayoutParams(ViewGroup.LayoutParams parameters) {
    access.super_setLayoutParams(parameters);
  }

  public boolean dispatchKeyEvent(KeyEvent event) {
    return access.super_dispatchKeyEvent(event);
  }

  public boolean requestFocus(int direction, Rect previous) {
    return access.super_requestFocus(direction, previous);
  }

  public boolean performLongClick() {
    return access.super_performLongClick();
  }

  public Handler getHandler(Handler own) {
    return own;
  }

  public View findFocus(View own) {
    return own;
  }
}
