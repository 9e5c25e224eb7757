package dev.seedwalk.host.system.packages;

import android.content.pm.Signature;
import android.content.pm.SigningDetails;
import android.content.pm.parsing.result.ParseResult;
import android.content.pm.parsing.result.ParseTypeImpl;
import android.util.apk.ApkSignatureVerifier;
import dev.seedwalk.host.system.Server;
import dev.seedwalk.host.system.keystore.KeyPairs;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;

/** The certificates that packages are signed with. */
final class Signatures {
  private static Signature[] app;
  private static Signature[] system;

  private Signatures() {}

  /** The APK's own, since apps compare them with what they expect. */
  static Signature[] ofApp() {
    if (app == null) {
      ParseResult<SigningDetails> read =
          ApkSignatureVerifier.unsafeGetCertsWithoutVerification(
              ParseTypeImpl.forDefaultParsing(),
              Server.app().applicationInfo.sourceDir,
              SigningDetails.SignatureSchemeVersion.JAR);
      // A phone refuses an unsigned APK, so no app is ready for having no signature.
      app = read.isSuccess() ? read.getResult().getSignatures() : ofSystem();
    }
    return app.clone();
  }

  static Signature[] ofSystem() {
    if (system == null) {
      try {
        system =
            new Signature[] {
              new Signature(
                  KeyPairs.selfSigned(KeyPairGenerator.getInstance("EC").generateKeyPair())
                      .getEncoded())
            };
      } catch (GeneralSecurityException e) {
        throw new LinkageError("cannot make a certificate", e);
      }
    }
    return system.clone();
  }
}
