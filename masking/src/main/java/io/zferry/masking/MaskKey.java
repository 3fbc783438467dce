package io.zferry.masking;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.error.ZferryException;
import io.zferry.files.Secrets;
import io.zferry.layout.CodePage;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.options.SecretName;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The AES key of tokens. It is never stored or sent: each process reads it for itself. */
public final class MaskKey {
  private static final Map<String, MaskKey> KNOWN = new ConcurrentHashMap<>();
  private static final int FINGERPRINT_BYTES = 8;

  private final byte[] bytes;
  private final String fingerprint;

  /**
   * The permutations of few values, by their count. They are slow to make, so threads share them.
   */
  final Map<Integer, int[]> tables = new ConcurrentHashMap<>();

  private MaskKey(byte[] bytes) {
    this.bytes = bytes;
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      digest.update("zferry mask key".getBytes(UTF_8));
      fingerprint = HexFormat.of().formatHex(digest.digest(bytes), 0, FINGERPRINT_BYTES);
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  /** Reads hexadecimal digits in ASCII, UTF-16 or EBCDIC, with any white space around them. */
  public static MaskKey parse(byte[] stored, String place) {
    MaskKey key =
        Stream.of(UTF_8, StandardCharsets.UTF_16, CodePage.IBM037.charset())
            .map(page -> new String(stored, page).replaceAll("[\\s\\x00\\x85\\uFEFF]", ""))
            .filter(text -> text.matches("(\\p{XDigit}{32}){1,2}"))
            .map(text -> new MaskKey(HexFormat.of().parseHex(text)))
            .findFirst()
            .orElseThrow(
                () ->
                    ZferryException.setup(
                        "%s must hold the key as 32 or 64 hexadecimal digits. Make one with: openssl rand -hex 32",
                        place));
    return KNOWN.computeIfAbsent(key.fingerprint, unknown -> key);
  }

  /** Reads the key that the options name. */
  public static MaskKey read(ReadOptions options) {
    SecretName name =
        options
            .get(ReadOption.MASK_KEY)
            .orElseThrow(
                () -> ZferryException.setup("A token needs a key. Set %s.", ReadOption.MASK_KEY));
    return parse(Secrets.read(name), name.text());
  }

  /** The key of a run that has begun, whose options have the fingerprint. */
  static MaskKey of(ReadOptions options) {
    String wanted = options.get(ReadOption.MASK_FINGERPRINT).orElseThrow();
    MaskKey key = Optional.ofNullable(KNOWN.get(wanted)).orElseGet(() -> read(options));
    if (!key.fingerprint.equals(wanted)) {
      throw ZferryException.setup(
          "The key that %s names changed during the run.", ReadOption.MASK_KEY);
    }
    return key;
  }

  /** Tells keys apart, and gives nothing of them away. */
  public String fingerprint() {
    return fingerprint;
  }

  byte[] bytes() {
    return bytes;
  }
}
