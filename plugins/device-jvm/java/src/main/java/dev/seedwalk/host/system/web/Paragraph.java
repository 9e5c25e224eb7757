package dev.seedwalk.host.system.web;

import android.content.Context;
import android.graphics.Color;
import android.graphics.Rect;
import android.text.Layout;
import android.text.Spanned;
import android.text.style.URLSpan;
import android.view.View;
import android.widget.FrameLayout;
import android.widget.TextView;
import java.util.function.Consumer;

/** One block of a page's text. Each link is a view of its own over it, as accessibility shows. */
final class Paragraph extends FrameLayout {
  private final TextView text;

  Paragraph(Context context, Spanned content, Consumer<String> follow) {
    super(context);
    text = new TextView(context);
    text.setText(content);
    text.setTextColor(Color.BLACK);
    text.setLinkTextColor(Color.BLUE);
    addView(text);
    int margin = (int) (8 * getResources().getDisplayMetrics().density);
    setPadding(margin, margin, margin, 0);
    for (URLSpan span : content.getSpans(0, content.length(), URLSpan.class)) {
      View link = new View(context);
      link.setTag(new int[] {content.getSpanStart(span), content.getSpanEnd(span)});
      link.setContentDescription(
          content.toString().substring(content.getSpanStart(span), content.getSpanEnd(span)));
      link.setOnClickListener(tapped -> follow.accept(span.getURL()));
      addView(link, 0, 0);
    }
  }

  /** Lays each link over the first line of its text. */
  @Override
  protected void onLayout(boolean changed, int left, int top, int right, int bottom) {
    super.onLayout(changed, left, top, right, bottom);
    Layout lines = text.getLayout();
    for (int i = 1; i < getChildCount(); i++) {
      int[] range = (int[]) getChildAt(i).getTag();
      int line = lines.getLineForOffset(range[0]);
      float start = lines.getPrimaryHorizontal(range[0]);
      float end =
          range[1] < lines.getLineEnd(line)
              ? lines.getPrimaryHorizontal(range[1])
              : lines.getLineRight(line);
      Rect box =
          new Rect((int) start, lines.getLineTop(line), (int) end, lines.getLineBottom(line));
      box.sort();
      box.offset(text.getLeft(), text.getTop());
      getChildAt(i).layout(box.left, box.top, box.right, box.bottom);
    }
  }
}
