package io.zferry.copybook;

import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An FD or SD entry.
 *
 * @param format its RECFM, or nothing where it does not say
 * @param length what RECORD CONTAINS gives to each fixed record, or 0
 */
record FileDescription(String name, String format, int length) {
  private static final Pattern MODE = Pattern.compile(" RECORDING (?:MODE )?(?:IS )?([FVUS]) ");
  private static final Pattern SIZE =
      Pattern.compile(" RECORD (?:(?:IS )?(VARYING)|(?:CONTAINS )?(\\d{1,8})( TO \\d+)?) ");

  /** Reads the tokens after FD. */
  static FileDescription of(List<CobolToken> tokens) {
    String text = tokens.stream().map(CobolToken::word).collect(Collectors.joining(" ", " ", " "));
    Matcher mode = MODE.matcher(text);
    Matcher size = SIZE.matcher(text);
    boolean sized = size.find();
    boolean varies = sized && (size.group(1) != null || size.group(3) != null);
    int length = sized && !varies ? Integer.parseInt(size.group(2)) : 0;
    String format = mode.find() ? mode.group(1) : varies ? "V" : length > 0 ? "F" : "";
    return new FileDescription(
        tokens.isEmpty() ? "" : tokens.get(0).text(),
        format.equals("S") ? "VBS" : format,
        format.equals("F") ? length : 0);
  }

  /** The options with the file's format, unless they say anything of the records' form. */
  ReadOptions complete(ReadOptions given) {
    if (format.isEmpty()
        || Stream.of(ReadOption.RECFM, ReadOption.LRECL, ReadOption.FRAMING)
            .anyMatch(option -> given.get(option).isPresent())) {
      return given;
    }
    ReadOptions options = given.with(ReadOption.RECFM, format);
    return length == 0 ? options : options.with(ReadOption.LRECL, Integer.toString(length));
  }
}
