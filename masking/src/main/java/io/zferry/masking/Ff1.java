package io.zferry.masking;

import java.util.HashMap;
import java.util.Map;
import org.bouncycastle.crypto.fpe.FPEFF1Engine;
import org.bouncycastle.crypto.params.FPEParameters;
import org.bouncycastle.crypto.params.KeyParameter;

/** FF1 of NIST SP 800-38G, for one thread. */
final class Ff1 {
  static final int MOST_RADIX = 256;

  private final KeyParameter key;
  private final byte[] tweak;
  private final Map<Integer, FPEFF1Engine> engines = new HashMap<>();

  Ff1(byte[] key, byte[] tweak) {
    this.key = new KeyParameter(key);
    this.tweak = tweak;
  }

  /** Encrypts numerals in place. They must have at least a million possible values. */
  void encrypt(int radix, byte[] numerals, int from, int count) {
    engines
        .computeIfAbsent(radix, this::engine)
        .processBlock(numerals, from, count, numerals, from);
  }

  private FPEFF1Engine engine(int radix) {
    FPEFF1Engine engine = new FPEFF1Engine(new PlatformAes());
    engine.init(true, new FPEParameters(key, radix, tweak));
    return engine;
  }
}
