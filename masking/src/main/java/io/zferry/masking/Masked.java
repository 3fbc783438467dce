package io.zferry.masking;

import io.zferry.error.ZferryException;
import io.zferry.layout.DatasetLayout;
import io.zferry.layout.Field;
import io.zferry.layout.Mask;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * What has been done to a record's bytes. A manifest and each line of a rejects file keep this, so
 * that no token is made of a token, and no blanked field is loaded as data.
 *
 * @param fields each field's path and mask, as in {@code HOLDER.CARD-NO=token}
 * @param fingerprint that of the tokens' key, or empty
 */
public record Masked(List<String> fields, String fingerprint) implements Serializable {
  public static final Masked NOTHING = new Masked(List.of(), "");

  public Masked {
    fields = List.copyOf(fields);
  }

  /** What a run with this layout does. */
  public static Masked by(DatasetLayout layout, ReadOptions options) {
    return new Masked(
        Masking.privateFields(layout)
            .filter(field -> !field.name().cobol().equals("FILLER"))
            .map(Masked::entry)
            .distinct()
            .toList(),
        options.get(ReadOption.MASK_FINGERPRINT).orElse(""));
  }

  /** What the step that shipped a dataset did. */
  public static Masked onHost(ReadOptions options) {
    return new Masked(
        options.all(ReadOption.MASKED), options.get(ReadOption.MASK_FINGERPRINT).orElse(""));
  }

  /** The options for records to which this has been done. They need no key. */
  public ReadOptions recordedIn(ReadOptions options) {
    ReadOptions recorded = options.without(ReadOption.MASK_KEY).without(ReadOption.MASKED);
    for (String field : fields) {
      recorded = recorded.with(ReadOption.MASKED, field);
    }
    return recorded;
  }

  private static String entry(Field field) {
    return field.name().path() + "=" + field.mask();
  }

  boolean has(Field field) {
    return fields.contains(entry(field));
  }

  /** The same, but that this field is still to be masked. */
  public Masked without(Field field) {
    return new Masked(
        fields.stream().filter(entry -> !entry.equals(entry(field))).toList(), fingerprint);
  }

  /** Refuses a run that would take these bytes for what they are not. */
  public void requireReadableBy(Masked run) {
    for (String entry : fields) {
      String path = entry.substring(0, Math.max(0, entry.lastIndexOf('=')));
      boolean unread =
          run.fields.contains(path + "=" + Mask.OMIT)
              || run.fields.contains(path + "=" + Mask.REDACT);
      if (!unread && !run.fields.contains(entry)) {
        throw ZferryException.setup(
            "%s is already masked in these records. Read them with %s.",
            path,
            entry.endsWith("=" + Mask.OMIT)
                ? ReadOption.OMIT.with(path)
                : ReadOption.MASK.with(entry));
      }
      if (!unread && entry.endsWith("=" + Mask.TOKEN) && !fingerprint.equals(run.fingerprint)) {
        throw ZferryException.setup(
            "The tokens of %s were made with another key: its fingerprint is %s, and that of %s is %s.",
            path, fingerprint, ReadOption.MASK_KEY, run.fingerprint);
      }
    }
  }

  /** The mask of one of a table's columns. */
  public Mask of(String column) {
    return Stream.of(Mask.values())
        .filter(mask -> fields.contains(column + "=" + mask))
        .findFirst()
        .orElse(Mask.NONE);
  }

  /** Whether these columns of a table get the same values under both. */
  public boolean agreesWith(Masked other, List<String> columns) {
    return columns.stream()
        .allMatch(
            column ->
                of(column) == other.of(column)
                    && (of(column) != Mask.TOKEN || fingerprint.equals(other.fingerprint)));
  }

  /** In words, for a message. */
  public String describe() {
    return fields.isEmpty()
        ? "no masks"
        : String.join(", ", fields)
            + (fingerprint.isEmpty() ? "" : " and the key with the fingerprint " + fingerprint);
  }
}
