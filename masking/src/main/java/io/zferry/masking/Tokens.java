package io.zferry.masking;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes tokens, for one thread. A token depends only on the value and the key, and never on how the
 * value is stored. Tokens are stored, so no result of this class may ever change.
 */
public final class Tokens {
  /** The fewest positions of a field that can have tokens. */
  public static final int LEAST_POSITIONS = Permutations.LEAST_DIGITS;

  /** Each character is replaced by one of its own alphabet. The last two are Latin-1's letters. */
  private static final List<String> ALPHABETS =
      List.of(
          range('0', '9'),
          range('A', 'Z'),
          range('a', 'z'),
          range('\u00C0', '\u00D6') + range('\u00D8', '\u00DE'),
          range('\u00DF', '\u00F6') + range('\u00F8', '\u00FF'));

  /** No token crosses these, so that it fits any binary field that its value fits. */
  private static final List<BigInteger> LIMITS =
      IntStream.of(31, 32, 63, 64).mapToObj(BigInteger.ONE::shiftLeft).toList();

  private static final int SMALL_DIGITS = LEAST_POSITIONS - 1;

  private final Permutations permutations;
  private final Map<Integer, List<Band>> bands = new HashMap<>();
  private final byte[] small = new byte[LEAST_POSITIONS];
  private byte[] digits = new byte[0];

  /** Numbers that are permuted among themselves. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Band(byte[] least, byte[] most) {
    Band(BigInteger least, BigInteger next, int digits) {
      this(digitsOf(least, digits), digitsOf(next.subtract(BigInteger.ONE), digits));
    }
  }

  static byte[] digitsOf(BigInteger value, int count) {
    String text = value.toString();
    byte[] digits = new byte[count];
    for (int at = 0; at < text.length(); at++) {
      digits[count - text.length() + at] = (byte) (text.charAt(at) - '0');
    }
    return digits;
  }

  public Tokens(MaskKey key) {
    permutations = new Permutations(key);
  }

  private static String range(char first, char last) {
    return new String(IntStream.rangeClosed(first, last).toArray(), 0, last - first + 1);
  }

  /**
   * Replaces a number, given as five or more digits from 0 to 9. Zero and leading zeros stay, so
   * that the width of its field does not matter.
   */
  public void number(byte[] number, int count) {
    int first = 0;
    while (first < count && number[first] == 0) {
      first++;
    }
    if (count - first > SMALL_DIGITS) {
      walk(number, first, count - first);
    } else if (first < count) {
      small[0] = 0;
      System.arraycopy(number, count - SMALL_DIGITS, small, 1, SMALL_DIGITS);
      walk(small, 0, LEAST_POSITIONS);
      System.arraycopy(small, 1, number, count - SMALL_DIGITS, SMALL_DIGITS);
    }
  }

  private void walk(byte[] number, int from, int count) {
    for (Band band : bands.computeIfAbsent(count, Tokens::bands)) {
      if (Arrays.compare(number, from, from + count, band.most, 0, count) <= 0) {
        if (!Arrays.equals(band.least, band.most)) {
          permutations.ofDigits(number, from, band.least, band.most);
        }
        return;
      }
    }
  }

  private static List<Band> bands(int count) {
    BigInteger least = BigInteger.TEN.pow(count - 1);
    BigInteger end = least.multiply(BigInteger.TEN);
    List<Band> bands = new ArrayList<>();
    if (count == LEAST_POSITIONS) {
      bands.add(new Band(BigInteger.ONE, least, count));
    }
    for (BigInteger limit : LIMITS) {
      if (limit.compareTo(least) > 0 && limit.compareTo(end) < 0) {
        // A limit itself fits only with a minus sign, so it is alone.
        bands.add(new Band(least, limit, count));
        least = limit.add(BigInteger.ONE);
        bands.add(new Band(limit, least, count));
      }
    }
    bands.add(new Band(least, end, count));
    return bands;
  }

  /**
   * Replaces the letters and digits of a text, and leaves spaces and punctuation.
   *
   * @return false, with nothing changed, if it has a letter or digit of no known alphabet
   */
  public boolean text(char[] text, int length) {
    digits = digits.length < length ? new byte[length] : digits;
    int count = 0;
    boolean letters = false;
    for (int at = 0; at < length; at++) {
      char character = text[at];
      if (character >= '0' && character <= '9') {
        digits[count++] = (byte) (character - '0');
      } else if (alphabetOf(character) != null) {
        letters = true;
      } else if (character > '\u00FF'
          && (Character.isLetterOrDigit(character) || Character.isSurrogate(character))) {
        return false;
      }
    }
    if (letters || count < SMALL_DIGITS) {
      mixed(text, length);
      return true;
    }
    number(digits, count);
    for (int at = length - 1; at >= 0; at--) {
      if (text[at] >= '0' && text[at] <= '9') {
        text[at] = (char) ('0' + digits[--count]);
      }
    }
    return true;
  }

  /** Numbers the text among all those of its shape, and permutes that number. */
  private void mixed(char[] text, int length) {
    BigInteger rank = BigInteger.ZERO;
    BigInteger bound = BigInteger.ONE;
    for (int at = 0; at < length; at++) {
      String alphabet = alphabetOf(text[at]);
      if (alphabet != null) {
        BigInteger size = BigInteger.valueOf(alphabet.length());
        rank = rank.multiply(size).add(BigInteger.valueOf(alphabet.indexOf(text[at])));
        bound = bound.multiply(size);
      }
    }
    rank = permutations.of(rank, bound);
    for (int at = length - 1; at >= 0; at--) {
      String alphabet = alphabetOf(text[at]);
      if (alphabet != null) {
        BigInteger[] parts = rank.divideAndRemainder(BigInteger.valueOf(alphabet.length()));
        text[at] = alphabet.charAt(parts[1].intValue());
        rank = parts[0];
      }
    }
  }

  private static @Nullable String alphabetOf(char character) {
    for (String alphabet : ALPHABETS) {
      if (alphabet.indexOf(character) >= 0) {
        return alphabet;
      }
    }
    return null;
  }
}
