package io.zferry.bqsh.check;

import io.zferry.bqsh.data.Copybooks;
import io.zferry.bqsh.data.OneLineEntries;
import io.zferry.bqsh.flags.BqshSpelling;
import io.zferry.copybook.Copybook;
import io.zferry.error.ZferryException;
import io.zferry.layout.CodePage;
import io.zferry.layout.Field;
import io.zferry.layout.Storage;
import io.zferry.options.Dialect;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.schema.ColumnType;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the fields of a copybook that zferry reads differently from the connector. */
final class PictureCheck {
  private static final Pattern ENTRY =
      Pattern.compile("(?im)^.{0,40}?\\b\\d\\d? +[\\w-]+ .*\\bPIC");

  private PictureCheck() {}

  static boolean isCopybook(String text) {
    return ENTRY.matcher(text).find();
  }

  static List<Finding> check(String file, int line, String text, Dialect dialect) {
    ReadOptions options =
        ReadOptions.DEFAULTS
            .with(ReadOption.DIALECT, dialect.toString())
            .with(ReadOption.PIC_T_ENCODING, CodePage.IBM037.name());
    try {
      return new Copybooks.Described(Copybook.of(file, OneLineEntries.toCobol(text)), options)
          .fields().stream()
              .flatMap(
                  field ->
                      difference(field, dialect).stream()
                          .map(
                              how ->
                                  new Finding(
                                      file,
                                      line,
                                      false,
                                      field.name().cobol() + " " + field.picture() + ": " + how)))
              .toList();
    } catch (ZferryException refused) {
      return List.of(
          new Finding(
              file,
              line,
              true,
              "in gsutil cp, gszutil and bq export: "
                  + refused.failure().spelled(new BqshSpelling())));
    }
  }

  private static Optional<String> difference(Field field, Dialect dialect) {
    Storage storage = field.storage();
    if (!dialect.isOpenSource()) {
      return storage instanceof Storage.Packed packed && packed.digits() > ColumnType.LONG_DIGITS
          ? Optional.of(
              "it is NUMERIC up to 29 integer digits, and BIGNUMERIC above that. The connector does not document its type.")
          : Optional.empty();
    }
    if (storage instanceof Storage.Edited) {
      return Optional.of(
          "its sign and point take a byte each. The connector left them out, and so misread every later field.");
    }
    if (field.nullIf() != null) {
      return Optional.of(
          "ten zeros are NULL, as the connector meant them to be. It kept the zeros.");
    }
    if (storage instanceof Storage.Zoned zoned && zoned.sign() == Storage.Sign.NONE) {
      return Optional.of(
          "a character that is not a digit rejects the record. The connector dropped the character, and with --remote it misread the field.");
    }
    return storage instanceof Storage.Binary binary
            && !binary.signed()
            && field.length() == Long.BYTES
        ? Optional.of("a value of 2^63 or more rejects the record. The connector made it negative.")
        : Optional.empty();
  }
}
