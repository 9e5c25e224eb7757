package dev.seedwalk.host.system.web;

import android.content.Context;
import android.content.res.Resources;
import android.graphics.Bitmap;
import android.net.Uri;
import android.text.Html;
import android.text.TextUtils;
import android.webkit.WebHistoryItem;
import android.webkit.WebViewClient;
import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A loaded document, which is also an entry of the history. {@code error} is 0 if it loaded. */
final class Page extends WebHistoryItem {
  static final String BLANK = "about:blank";
  private static final int MAX_BYTES = 1 << 20;
  private static final Pattern TITLE = Pattern.compile("(?is)<title[^>]*>(.*?)</title>");

  final String url;
  final String html;
  final int error;
  final String reason;

  Page(String url, String html) {
    this(url, html, 0, "");
  }

  private Page(String url, String html, int error, String reason) {
    this.url = url;
    this.html = html;
    this.error = error;
    this.reason = reason;
  }

  /** Loads what is on the phone. Anything else fails as it does in airplane mode. */
  static Page fetch(Context context, String url) {
    Uri uri = Uri.parse(url);
    try {
      return switch (String.valueOf(uri.getScheme())) {
        case "about" -> new Page(url, "");
        case "data" -> {
          String[] parts = url.split(",", 2);
          yield ofData(
              url,
              parts[parts.length - 1],
              parts[0].substring("data:".length()),
              parts[0].endsWith(";base64"));
        }
        case "file", "content", "android.resource" ->
            read(
                url,
                open(context, uri),
                url.matches("(?i).*\\.(txt|md)") ? "text/plain" : "text/html");
        case "http", "https", "null" ->
            failed(url, WebViewClient.ERROR_HOST_LOOKUP, "net::ERR_INTERNET_DISCONNECTED");
        default ->
            failed(url, WebViewClient.ERROR_UNSUPPORTED_SCHEME, "net::ERR_UNKNOWN_URL_SCHEME");
      };
    } catch (IOException | IllegalArgumentException | Resources.NotFoundException e) {
      return failed(url, WebViewClient.ERROR_UNKNOWN, "net::ERR_FILE_NOT_FOUND");
    }
  }

  static Page read(String url, InputStream content, String type) throws IOException {
    try (content) {
      return ofText(
          url,
          content == null ? "" : new String(content.readNBytes(MAX_BYTES), StandardCharsets.UTF_8),
          type);
    }
  }

  static Page ofText(String url, String text, String type) {
    boolean plain = type != null && type.startsWith("text/plain");
    return new Page(url, plain ? TextUtils.htmlEncode(text).replace("\n", "<br>") : text);
  }

  private static Page ofData(String url, String data, String type, boolean base64) {
    if (base64) {
      return ofText(
          url, new String(Base64.getMimeDecoder().decode(data), StandardCharsets.UTF_8), type);
    }
    // A percent sign that starts no escape stands for itself.
    return ofText(url, Uri.decode(data.replaceAll("%(?![0-9a-fA-F]{2})", "%25")), type);
  }

  private static InputStream open(Context context, Uri uri) throws IOException {
    String[] path = String.valueOf(uri.getPath()).split("/", 3);
    if (path.length == 3 && path[1].equals("android_asset")) {
      return context.getAssets().open(path[2]);
    } else if (path.length == 3 && path[1].equals("android_res")) {
      Resources resources = context.getResources();
      return resources.openRawResource(
          resources.getIdentifier(
              path[2].replaceFirst("\\..*", ""), null, context.getPackageName()));
    }
    return context.getContentResolver().openInputStream(uri);
  }

  private static Page failed(String url, int error, String reason) {
    return new Page(
        url,
        "<title>Webpage not available</title><h2>Webpage not available</h2><p>" + reason,
        error,
        reason);
  }

  /** The address that a link on this page leads to. */
  String resolve(String link) {
    try {
      // Unlike a URI, a URL keeps the three slashes of file:///.
      return link.matches("(?s)[a-zA-Z][\\w+.-]*:.*")
          ? link
          : new URL(new URL(url), link).toString().replaceFirst("^file:/(?!/)", "file:///");
    } catch (MalformedURLException e) {
      return BLANK;
    }
  }

  @Override
  public int getId() {
    return 0;
  }

  @Override
  public String getUrl() {
    return url;
  }

  @Override
  public String getOriginalUrl() {
    return url;
  }

  @Override
  public String getTitle() {
    Matcher title = TITLE.matcher(html);
    return title.find() ? Html.fromHtml(title.group(1), 0).toString() : url;
  }

  @Override
  public Bitmap getFavicon() {
    return null;
  }

  @Override
  protected WebHistoryItem clone() {
    return this;
  }
}
