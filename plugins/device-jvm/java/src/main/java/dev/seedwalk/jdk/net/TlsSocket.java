package dev.seedwalk.jdk.net;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.SocketException;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.HandshakeCompletedEvent;
import javax.net.ssl.HandshakeCompletedListener;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLSession;
import javax.net.ssl.SSLSocket;

/** A socket that passes plain text to the relay, which encrypts it. */
final class TlsSocket extends SSLSocket {
  /** What clients insist on. It says nothing of what the relay agrees on with the host. */
  static final String[] SUITES = {
    "TLS_AES_128_GCM_SHA256", "TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256"
  };

  static final String[] PROTOCOLS = {"TLSv1.3", "TLSv1.2"};

  private final Socket plain;
  private final List<HandshakeCompletedListener> listeners = new ArrayList<>();
  private SSLSession session;

  TlsSocket(Socket plain) {
    this.plain = plain;
  }

  @Override
  public void startHandshake() throws IOException {
    if (session != null) {
      return;
    }
    try {
      InputStream chain = new ByteArrayInputStream(Relay.secure(plain.getLocalPort()));
      CertificateFactory reader = CertificateFactory.getInstance("X.509", "SUN");
      session =
          TlsSession.of(plain, reader.generateCertificates(chain).toArray(new X509Certificate[0]));
    } catch (IOException | GeneralSecurityException e) {
      plain.close();
      throw new SSLHandshakeException(e.getMessage());
    }
    for (HandshakeCompletedListener listener : List.copyOf(listeners)) {
      listener.handshakeCompleted(new HandshakeCompletedEvent(this, session));
    }
  }

  @Override
  public SSLSession getSession() {
    try {
      startHandshake();
      return session;
    } catch (IOException e) {
      return TlsSession.of(plain, new X509Certificate[0]);
    }
  }

  @Override
  public InputStream getInputStream() throws IOException {
    startHandshake();
    return plain.getInputStream();
  }

  @Override
  public OutputStream getOutputStream() throws IOException {
    startHandshake();
    return plain.getOutputStream();
  }

  @Override
  public void connect(SocketAddress remote, int timeout) throws IOException {
    plain.connect(remote, timeout);
  }

  @Override
  public void close() throws IOException {
    plain.close();
  }

  @Override
  public boolean isConnected() {
    return plain.isConnected();
  }

  @Override
  public boolean isClosed() {
    return plain.isClosed();
  }

  @Override
  public boolean isBound() {
    return plain.isBound();
  }

  @Override
  public InetAddress getInetAddress() {
    return plain.getInetAddress();
  }

  @Override
  public int getPort() {
    return plain.getPort();
  }

  @Override
  public int getLocalPort() {
    return plain.getLocalPort();
  }

  @Override
  public int getSoTimeout() throws SocketException {
    return plain.getSoTimeout();
  }

  @Override
  public void setSoTimeout(int millis) throws SocketException {
    plain.setSoTimeout(millis);
  }

  @Override
  public void addHandshakeCompletedListener(HandshakeCompletedListener listener) {
    listeners.add(listener);
  }

  @Override
  public void removeHandshakeCompletedListener(HandshakeCompletedListener listener) {
    listeners.remove(listener);
  }

  @Override
  public String getApplicationProtocol() {
    return "";
  }

  @Override
  public String[] getSupportedCipherSuites() {
    return SUITES.clone();
  }

  @Override
  public String[] getEnabledCipherSuites() {
    return SUITES.clone();
  }

  @Override
  public void setEnabledCipherSuites(String[] names) {}

  @Override
  public String[] getSupportedProtocols() {
    return PROTOCOLS.clone();
  }

  @Override
  public String[] getEnabledProtocols() {
    return PROTOCOLS.clone();
  }

  @Override
  public void setEnabledProtocols(String[] names) {}

  @Override
  public boolean getUseClientMode() {
    return true;
  }

  @Override
  public void setUseClientMode(boolean on) {}

  @Override
  public boolean getNeedClientAuth() {
    return false;
  }

  @Override
  public void setNeedClientAuth(boolean on) {}

  @Override
  public boolean getWantClientAuth() {
    return false;
  }

  @Override
  public void setWantClientAuth(boolean on) {}

  @Override
  public boolean getEnableSessionCreation() {
    return true;
  }

  @Override
  public void setEnableSessionCreation(boolean on) {}
}
