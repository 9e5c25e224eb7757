package dev.seedwalk.jdk.net;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.Provider;
import java.security.ProviderException;
import java.security.SecureRandom;
import java.security.Security;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLContextSpi;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLServerSocketFactory;
import javax.net.ssl.SSLSessionContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;

/** Gives every {@code SSLContext}, and so every HTTP client, sockets whose TLS the relay speaks. */
public final class TlsProvider extends Provider {
  private static final long serialVersionUID = 1;
  private static final String NAME = "SeedwalkRelay";

  private TlsProvider() {
    super(NAME, "1", "TLS outside the sandbox");
    for (String protocol :
        new String[] {"Default", "SSL", "SSLv3", "TLS", "TLSv1", "TLSv1.1", "TLSv1.2", "TLSv1.3"}) {
      putService(
          new Service(this, "SSLContext", protocol, Context.class.getName(), null, null) {
            @Override
            public Object newInstance(Object parameter) {
              return new Context();
            }
          });
    }
  }

  /** Must be called again whenever another provider has been put first. */
  public static void putFirst() {
    if (Relay.isOnline()) {
      Security.removeProvider(NAME);
      Security.insertProviderAt(new TlsProvider(), 1);
    }
  }

  private static final class Context extends SSLContextSpi {
    /** Whom to trust is the machine's decision. */
    @Override
    protected void engineInit(KeyManager[] keys, TrustManager[] trust, SecureRandom random) {}

    @Override
    protected SSLSocketFactory engineGetSocketFactory() {
      return new Sockets();
    }

    @Override
    protected SSLServerSocketFactory engineGetServerSocketFactory() {
      return stock().getServerSocketFactory();
    }

    @Override
    protected SSLEngine engineCreateSSLEngine() {
      return stock().createSSLEngine();
    }

    @Override
    protected SSLEngine engineCreateSSLEngine(String host, int port) {
      return stock().createSSLEngine(host, port);
    }

    @Override
    protected SSLSessionContext engineGetServerSessionContext() {
      return stock().getServerSessionContext();
    }

    @Override
    protected SSLSessionContext engineGetClientSessionContext() {
      return stock().getClientSessionContext();
    }

    private static SSLContext stock() {
      try {
        return SSLContext.getInstance("Default", "SunJSSE");
      } catch (GeneralSecurityException e) {
        throw new ProviderException(e);
      }
    }
  }

  private static final class Sockets extends SSLSocketFactory {
    @Override
    public String[] getDefaultCipherSuites() {
      return TlsSocket.SUITES.clone();
    }

    @Override
    public String[] getSupportedCipherSuites() {
      return TlsSocket.SUITES.clone();
    }

    @Override
    public Socket createSocket() {
      return new TlsSocket(new Socket());
    }

    @Override
    public Socket createSocket(Socket plain, String host, int port, boolean autoClose) {
      return new TlsSocket(plain);
    }

    @Override
    public Socket createSocket(String host, int port) throws IOException {
      return new TlsSocket(new Socket(host, port));
    }

    @Override
    public Socket createSocket(InetAddress host, int port) throws IOException {
      return new TlsSocket(new Socket(host, port));
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress local, int localPort)
        throws IOException {
      return createSocket(host, port);
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort)
        throws IOException {
      return createSocket(host, port);
    }
  }
}
