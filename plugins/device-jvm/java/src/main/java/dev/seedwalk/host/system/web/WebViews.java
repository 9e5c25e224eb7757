package dev.seedwalk.host.system.web;

import android.content.pm.PackageInfo;
import android.webkit.GeolocationPermissions;
import android.webkit.WebView;
import android.webkit.WebViewFactoryProvider;
import android.webkit.WebViewProvider;
import dev.seedwalk.host.boot.Binders;
import dev.seedwalk.host.boot.Patch;
import dev.seedwalk.host.system.Server;
import dev.seedwalk.host.system.packages.OtherApps;

/** Puts a small engine behind the framework's real {@link WebView}. It runs no scripts. */
public final class WebViews {
  private static final String VIEW = "android.webkit.WebView";
  private static final String USER_AGENT =
      "Mozilla/5.0 (Linux; Android 15; wv) AppleWebKit/537.36 (KHTML, like Gecko) Version/4.0"
          + " Chrome/130.0.0.0 Mobile Safari/537.36";

  private WebViews() {}

  @Patch("android.webkit.WebViewFactory")
  static WebViewFactoryProvider getProvider() {
    return Binders.proxy(WebViewFactoryProvider.class, new WebViews());
  }

  @Patch(VIEW)
  static PackageInfo getCurrentWebViewPackage() {
    PackageInfo info = new PackageInfo();
    info.packageName = "com.android.webview";
    info.versionName = "130.0.0.0";
    info.applicationInfo = OtherApps.applicationInfo("android");
    return info;
  }

  @Patch("android.webkit.WebSettings")
  static String getDefaultUserAgent() {
    return USER_AGENT;
  }

  public WebViewProvider createWebView(WebView view, WebView.PrivateAccess access) {
    return Binders.proxy(WebViewProvider.class, new WebEngine(view, access));
  }

  public WebViewFactoryProvider.Statics getStatics() {
    return Binders.proxy(WebViewFactoryProvider.Statics.class, new Object());
  }

  public GeolocationPermissions getGeolocationPermissions() {
    return new GeolocationPermissions();
  }

  public Object getServiceWorkerController() {
    Server.limit("web pages have no service workers");
    return null;
  }

  /** It holds no support library, so AndroidX reports that it has no optional feature. */
  public ClassLoader getWebViewClassLoader() {
    return WebViews.class.getClassLoader();
  }
}
