package io.zferry.bqsh.flags;

import io.zferry.error.OptionRef;
import io.zferry.error.Spelling;
import io.zferry.options.ReadOption;
import io.zferry.zos.control.Keyword;
import java.util.Map;

/** Names an option of zferry as a BQSH user sets it: by a flag of the connector, or a variable. */
public final class BqshSpelling implements Spelling {
  private static final Map<String, String> FLAGS =
      Map.of(
          "encoding",
          "--encoding",
          "pic-t-encoding",
          "--pic_t_charset",
          "location",
          "--location",
          "replace",
          "--replace",
          "dataset",
          "--dataset_id",
          "dialect",
          "BQSH_DIALECT",
          "copybook-encoding",
          "ENCODING");

  @Override
  public String spell(OptionRef option) {
    String value = option.value() == null ? "" : "=" + option.value();
    if (FLAGS.containsKey(option.name())) {
      return FLAGS.get(option.name()) + value;
    }
    if (option.name().equals(ReadOption.MAX_REJECTS.name())) {
      // The connector's limit is a fraction, so a count would mislead.
      return "--max_error_pct";
    }
    return Keyword.named(option.name())
        .filter(Keyword::isSiteSetting)
        .map(keyword -> "ZFERRY_" + keyword.name() + value)
        .orElseGet(() -> Spelling.JCL.spell(option) + " (in the ZFERRY procedure)");
  }
}
