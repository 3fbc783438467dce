package io.zferry.masking;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.layout.CodePage;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TokensTest {
  private static final String KEY = "2B7E151628AED2A6ABF7158809CF4F3C";
  private static final String LONG_KEY = KEY + "EF4359D8D580AA4F7F036D6F04FC6A94";

  private final Tokens tokens = new Tokens(key(KEY));

  /** The nine samples that NIST publishes for FF1. */
  @ParameterizedTest
  @CsvSource({
    "16, 10, '', 0123456789, 2433477484",
    "16, 10, 39383736353433323130, 0123456789, 6124200773",
    "16, 36, 3737373770717273373737, 0123456789abcdefghi, a9tv40mll9kdu509eum",
    "24, 10, '', 0123456789, 2830668132",
    "24, 10, 39383736353433323130, 0123456789, 2496655549",
    "24, 36, 3737373770717273373737, 0123456789abcdefghi, xbj3kv35jrawxv32ysr",
    "32, 10, '', 0123456789, 6657667009",
    "32, 10, 39383736353433323130, 0123456789, 1001623463",
    "32, 36, 3737373770717273373737, 0123456789abcdefghi, xs8a0azh2avyalyzuwd"
  })
  void cipherGivesNistsResults(
      int keyBytes, int radix, String tweak, String plain, String encrypted) {
    assertThat(ff1(LONG_KEY.substring(0, 2 * keyBytes), tweak, radix, plain)).isEqualTo(encrypted);
  }

  @Test
  void tokenOfACardNumberIsPlainFf1() {
    assertThat(token("4000123412349876")).isEqualTo(ff1(KEY, "", 10, "4000123412349876"));
  }

  /** Tables hold these, so a change would break their joins. */
  @Test
  void tokensNeverChange() {
    assertThat(
            Stream.of(
                    "4000123412349876",
                    "987-65-4320",
                    "000042",
                    "4000000000",
                    "GB29 NWBK 6016",
                    "Müller",
                    "Al")
                .map(this::token))
        .containsExactly(
            "5439182736385804",
            "645-92-1469",
            "082807",
            "3845288383",
            "CH82 USYH 9630",
            "Uöfwnr",
            "Xh");
    assertThat(key(KEY).fingerprint()).isEqualTo("21a2d3663fca4bdd");
  }

  @Test
  void tokenKeepsTheClassOfEachCharacter() {
    Random random = new Random(1);
    String characters = "0123456789ABCXYZabcxyzÄÖéß -./";
    for (int i = 0; i < 300; i++) {
      StringBuilder text = new StringBuilder();
      random
          .ints(6 + random.nextInt(30), 0, characters.length())
          .forEach(at -> text.append(characters.charAt(at)));
      assertThat(shape(token(text.toString()))).isEqualTo(shape(text.toString()));
    }
  }

  @Test
  void twoValuesNeverShareAToken() {
    for (String format : List.of("%06d", "1%05d", "A%03d", "Ab-%04d", "%03d")) {
      assertThat(
              IntStream.range(0, 1000)
                  .mapToObj(value -> token(String.format(Locale.ROOT, format, value))))
          .doesNotHaveDuplicates();
    }
  }

  @Test
  void leadingZerosAndPunctuationDoNotChangeTheDigitsOfAToken() {
    String plain = token("987654320");
    assertThat(token("000987654320")).isEqualTo("000" + plain);
    assertThat(token("987-65-4320").replace("-", "")).isEqualTo(plain);
  }

  @ParameterizedTest
  @ValueSource(ints = {31, 32, 63})
  void tokenFitsEveryBinaryFieldThatItsValueFits(int bits) {
    BigInteger limit = BigInteger.ONE.shiftLeft(bits);
    for (int less = 1; less < 50; less++) {
      assertThat(new BigInteger(token(limit.subtract(BigInteger.valueOf(less)).toString())))
          .isLessThan(limit);
    }
  }

  @Test
  void textWithLettersOfAnotherAlphabetHasNoToken() {
    assertThat(tokens.text("Иванов".toCharArray(), 6)).isFalse();
  }

  @Test
  void keyIsTheSameHoweverItWasSaved() {
    assertThat(
            Stream.of(
                ("\uFEFF" + KEY + "\r\n").getBytes(UTF_8),
                (KEY.toLowerCase(Locale.ROOT) + "\n").getBytes(StandardCharsets.UTF_16),
                ("\uFEFF" + KEY).getBytes(StandardCharsets.UTF_16LE),
                (KEY + " ".repeat(48)).getBytes(CodePage.IBM037.charset())))
        .allSatisfy(
            saved ->
                assertThat(MaskKey.parse(saved, "k").fingerprint())
                    .isEqualTo(key(KEY).fingerprint()));
    assertThat(key(LONG_KEY).fingerprint()).isNotEqualTo(key(KEY).fingerprint());
  }

  @Test
  void wrongKeyIsRefusedAndNotQuoted() {
    assertThatThrownBy(() -> key(KEY + "0"))
        .hasMessageContaining("32 or 64 hexadecimal digits")
        .hasMessageNotContaining(KEY);
  }

  private static MaskKey key(String digits) {
    return MaskKey.parse(digits.getBytes(UTF_8), "file:key");
  }

  private String token(String value) {
    char[] text = value.toCharArray();
    assertThat(tokens.text(text, text.length)).isTrue();
    return new String(text);
  }

  private static String shape(String text) {
    return text.replaceAll("\\d", "9")
        .replaceAll("[A-Z]", "A")
        .replaceAll("[a-z]", "a")
        .replaceAll("[À-Þ]", "Ä")
        .replaceAll("[ß-ÿ]", "ä");
  }

  private static String ff1(String key, String tweak, int radix, String plain) {
    byte[] numerals = new byte[plain.length()];
    for (int at = 0; at < numerals.length; at++) {
      numerals[at] = (byte) Character.digit(plain.charAt(at), radix);
    }
    new Ff1(HexFormat.of().parseHex(key), HexFormat.of().parseHex(tweak))
        .encrypt(radix, numerals, 0, numerals.length);
    return IntStream.range(0, numerals.length)
        .mapToObj(at -> Integer.toString(numerals[at], radix))
        .collect(Collectors.joining());
  }

  @Test
  void keyThatIsReplacedDuringARunIsRefused(@TempDir Path folder) throws IOException {
    ReadOptions begun =
        ReadOptions.DEFAULTS
            .with(ReadOption.MASK_KEY, "file:" + Files.writeString(folder.resolve("key"), KEY))
            .with(ReadOption.MASK_FINGERPRINT, "0123456789abcdef");
    assertThatThrownBy(() -> MaskKey.of(begun))
        .hasMessageContaining("changed during the run")
        .hasMessageNotContaining(KEY);
  }
}
