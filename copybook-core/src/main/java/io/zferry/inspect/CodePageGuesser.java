package io.zferry.inspect;

import io.zferry.codec.PageTable;
import io.zferry.layout.CodePage;
import io.zferry.options.ReadOption;
import io.zferry.read.ByteHistogram;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the family of a sample's code page, and what its letters say of the page itself. */
final class CodePageGuesser {
  private static final int LEAST_LETTERS = 3;

  /** The national pages, each with the letters that its languages add to A to Z. */
  private static final Map<String, String> ALPHABETS =
      new TreeMap<>(
          Map.of(
              "273", "äöüß",
              "277", "æøå",
              "278", "äöå",
              "280", "àèéìòù",
              "284", "ñáéíóúü",
              "297", "àâçèéêëîïôùû",
              "871", "áðéíóúýþæö"));

  private CodePageGuesser() {}

  /** The page to read with, and then any others that would suit the text better. */
  static List<Suggestion> of(byte[] bytes) {
    ByteHistogram census = new ByteHistogram();
    census.add(bytes, 0, bytes.length);
    return census.isPlainlyAscii() || census.leansToAscii() ? ascii(bytes) : ebcdic(bytes, census);
  }

  private static List<Suggestion> ascii(byte[] bytes) {
    String text = new String(bytes, StandardCharsets.ISO_8859_1);
    long sequences =
        Pattern.compile("[A-Za-z ]([\\xC2-\\xDF]|[\\xE0-\\xEF][\\x80-\\xBF])[\\x80-\\xBF][A-Za-z ]")
            .matcher(text)
            .results()
            .count();
    long singles = Pattern.compile("[A-Za-z][\\xC0-\\xFF][A-Za-z]").matcher(text).results().count();
    if (sequences + singles == 0) {
      return List.of(page("ascii", true, "The text is ASCII, with no accented letter"));
    }
    return List.of(
        sequences >= singles
            ? page(
                "UTF-8",
                true,
                "The text is ASCII, with " + Suggestion.count(sequences, "UTF-8 character"))
            : page(
                "ISO-8859-1",
                true,
                "The text is ASCII, with "
                    + Suggestion.count(singles, "accented letter")
                    + " of one byte. Check them, as other pages differ there"));
  }

  private static List<Suggestion> ebcdic(byte[] bytes, ByteHistogram census) {
    PageTable usual = PageTable.of(CodePage.IBM037);
    int[] inWords = new int[256];
    for (int at = 2; at + 1 < bytes.length; at++) {
      // A sign in a zoned number is a letter too, so two letters must come before.
      if (isPlain(usual.single(bytes[at - 2]))
          && isPlain(usual.single(bytes[at - 1]))
          && isPlain(usual.single(bytes[at + 1]))
          && Character.isUpperCase(usual.single(bytes[at - 1]))
              == Character.isUpperCase(usual.single(bytes[at + 1]))
          && !isPlain(usual.single(bytes[at]))
          && !isInAddress(bytes, at, usual)) {
        inWords[bytes[at] & 0xFF]++;
      }
    }
    int own = letters(inWords, usual, Character::isLetter);
    List<Suggestion> others = new ArrayList<>();
    Map<String, Integer> counts = new TreeMap<>();
    ALPHABETS.forEach(
        (name, alphabet) ->
            counts.put(
                name,
                letters(
                    inWords,
                    PageTable.of(CodePage.of(name)),
                    letter -> alphabet.indexOf(Character.toLowerCase(letter)) >= 0)));
    int most = Collections.max(counts.values());
    counts.forEach(
        (name, count) -> {
          if (count == most && count >= LEAST_LETTERS && count > 1.2 * own) {
            others.add(
                page(
                    name,
                    false,
                    Suggestion.count(count, "byte")
                        + " inside words would be among its letters "
                        + ALPHABETS.get(name)
                        + ", and in 037 only "
                        + own
                        + " are letters"));
          }
        });
    long runs = doubleByteRuns(bytes);
    if (runs >= LEAST_LETTERS) {
      return List.of(
          page(
              "930",
              false,
              Suggestion.count(runs, "run")
                  + " of double bytes stand between shift codes. Japanese may also be 939, Korean is 933, and Chinese 935 or 937"));
    } else if (!others.isEmpty()) {
      return others;
    }
    return List.of(
        page(
            "037",
            census.leansToEbcdic(),
            census.leansToEbcdic()
                ? "The text is EBCDIC, and no letter speaks for a national page. Brackets and a few signs differ in 500 and 1047"
                : "There is too little text to tell. This is the default"));
  }

  /** The at sign of 037 is a letter in several pages. */
  private static boolean isInAddress(byte[] bytes, int at, PageTable page) {
    return page.single(bytes[at]) == '@'
        && IntStream.range(at + 1, Math.min(bytes.length, at + 64))
            .map(next -> page.single(bytes[next]))
            .takeWhile(character -> character != ' ')
            .anyMatch(character -> character == '.');
  }

  private static boolean isPlain(char character) {
    return character <= 'z' && Character.isLetter(character);
  }

  /** How many of the bytes are letters. One byte alone is rather a sign, or a part of a number. */
  private static int letters(int[] counts, PageTable page, IntPredicate isLetter) {
    int[] letters =
        IntStream.range(0, counts.length)
            .filter(value -> counts[value] > 0 && isLetter.test(page.single((byte) value)))
            .map(value -> counts[value])
            .toArray();
    return letters.length < 2 ? 0 : IntStream.of(letters).sum();
  }

  /** Binary numbers hold the shift codes too, but seldom around two whole characters or more. */
  private static long doubleByteRuns(byte[] bytes) {
    long runs = 0;
    long shifts = 0;
    for (int at = 0; at < bytes.length; at++) {
      if (bytes[at] == PageTable.SHIFT_OUT) {
        int end = at + 1;
        while (end < bytes.length && (bytes[end] & 0xFF) >= 0x40) {
          end++;
        }
        shifts++;
        runs +=
            end < bytes.length
                    && bytes[end] == PageTable.SHIFT_IN
                    && end - at > 4
                    && (end - at) % 2 == 1
                ? 1
                : 0;
      }
    }
    return runs > 0.3 * shifts ? runs : 0;
  }

  private static Suggestion page(String name, boolean sure, String evidence) {
    return new Suggestion(ReadOption.ENCODING, name, sure, evidence);
  }
}
