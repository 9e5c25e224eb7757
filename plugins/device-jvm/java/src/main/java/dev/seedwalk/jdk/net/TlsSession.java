package dev.seedwalk.jdk.net;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.net.Socket;
import java.security.cert.X509Certificate;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSession;

/** What an app may ask about a {@link TlsSocket}'s handshake. Only the peer's part is real. */
final class TlsSession {
  private TlsSession() {}

  /** Without certificates, the handshake has failed. */
  static SSLSession of(Socket plain, X509Certificate[] chain) {
    InvocationHandler answers =
        (session, method, arguments) ->
            switch (method.getName()) {
              case "getPeerCertificates" -> verified(chain).clone();
              case "getPeerPrincipal" -> verified(chain)[0].getSubjectX500Principal();
              case "getPeerHost" -> plain.getInetAddress().getHostName();
              case "getPeerPort" -> plain.getPort();
              case "getCipherSuite" -> TlsSocket.SUITES[0];
              case "getProtocol" -> TlsSocket.PROTOCOLS[0];
              case "isValid" -> chain.length > 0;
              case "getId" -> new byte[0];
              case "getValueNames" -> new String[0];
              case "getCreationTime", "getLastAccessedTime" -> 0L;
              case "getPacketBufferSize", "getApplicationBufferSize" -> Relay.MAX_MESSAGE;
              case "equals" -> session == arguments[0];
              case "hashCode" -> plain.getLocalPort();
              case "toString" -> "SSLSession";
              default -> null;
            };
    return (SSLSession) Proxy.newProxyInstance(null, new Class<?>[] {SSLSession.class}, answers);
  }

  private static X509Certificate[] verified(X509Certificate[] chain)
      throws SSLPeerUnverifiedException {
    if (chain.length == 0) {
      throw new SSLPeerUnverifiedException("No peer certificate");
    }
    return chain;
  }
}
