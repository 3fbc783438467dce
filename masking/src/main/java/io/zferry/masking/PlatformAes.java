package io.zferry.masking;

import java.security.GeneralSecurityException;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.crypto.BlockCipher;
import org.bouncycastle.crypto.CipherParameters;
import org.bouncycastle.crypto.params.KeyParameter;

/** Gives FF1 the Java platform's AES, which uses the processor's instructions for it. */
final class PlatformAes implements BlockCipher {
  private static final int BLOCK_BYTES = 16;

  private final Cipher cipher;

  @SuppressWarnings("InsecureCryptoUsage") // FF1 needs the bare block cipher.
  PlatformAes() {
    try {
      cipher = Cipher.getInstance("AES/ECB/NoPadding");
    } catch (GeneralSecurityException missing) {
      throw new IllegalStateException(missing);
    }
  }

  @Override
  public void init(boolean encrypts, CipherParameters key) {
    try {
      cipher.init(
          encrypts ? Cipher.ENCRYPT_MODE : Cipher.DECRYPT_MODE,
          new SecretKeySpec(((KeyParameter) key).getKey(), getAlgorithmName()));
    } catch (GeneralSecurityException refused) {
      throw new IllegalStateException(refused);
    }
  }

  @Override
  public String getAlgorithmName() {
    return "AES";
  }

  @Override
  public int getBlockSize() {
    return BLOCK_BYTES;
  }

  @Override
  public int processBlock(byte[] in, int from, byte[] out, int to) {
    try {
      return cipher.update(in, from, BLOCK_BYTES, out, to);
    } catch (GeneralSecurityException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  /** No block depends on an earlier one. */
  @Override
  public void reset() {}
}
