package dev.weft.session.study;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** A digest of all that decides the results of a study. */
public final class Fingerprint {
  private final MessageDigest digest;

  public Fingerprint() {
    try {
      digest = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JDK has it", e);
    }
    add(String.valueOf(Fingerprint.class.getPackage().getImplementationVersion()));
  }

  public void addBytes(byte[] bytes) {
    digest.update(bytes);
  }

  public Fingerprint add(Object text) {
    addBytes((text + "\0").getBytes(UTF_8));
    return this;
  }

  public String finish() {
    return HexFormat.of().formatHex(digest.digest(), 0, 12);
  }
}
