package dev.seedwalk.system;

import static dev.seedwalk.system.App.say;

import android.app.Activity;
import android.os.Bundle;
import android.webkit.WebView;
import android.webkit.WebViewClient;

/** Shows the help pages among the assets. */
public final class WebActivity extends Activity {
  private WebView web;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    web = new WebView(this);
    web.setWebViewClient(
        new WebViewClient() {
          @Override
          public boolean shouldOverrideUrlLoading(WebView view, String url) {
            if (url.startsWith("app:")) {
              finish();
            }
            return isFinishing();
          }

          @Override
          public void onReceivedError(WebView view, int code, String description, String url) {
            say(code, description);
          }

          @Override
          public void onPageFinished(WebView view, String url) {
            say(url, view.getTitle());
          }
        });
    web.loadUrl("file:///android_asset/index.html");
    setContentView(web);
  }

  @Override
  public void onBackPressed() {
    if (web.canGoBack()) {
      web.goBack();
    } else {
      super.onBackPressed();
    }
  }
}
