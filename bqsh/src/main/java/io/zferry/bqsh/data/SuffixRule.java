package io.zferry.bqsh.data;

import io.zferry.bqsh.flags.Arguments;
import io.zferry.bqsh.flags.Syntax;
import io.zferry.bqsh.script.Script;
import io.zferry.bqsh.script.Variables;
import io.zferry.layout.Field;
import io.zferry.layout.Storage;
import io.zferry.options.Assignment;
import io.zferry.options.ReadOption;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** A variable {@code SUFFIX_X}, which makes dates or timestamps of the text fields named *-X. */
record SuffixRule(ReadOption<Assignment> option, String pattern, String omitted) {
  private static final String PREFIX = "SUFFIX_";
  private static final Pattern RULE = Pattern.compile("--|-converter|null-indicator");

  static Optional<SuffixRule> of(Field field, Variables variables) {
    String name = field.name().cobol().toUpperCase(Locale.ROOT).replace('-', '_');
    for (String variable : names(variables)) {
      if (field.storage() instanceof Storage.Text
          && name.endsWith(variable.substring(PREFIX.length() - 1))) {
        return Optional.of(parse(variable, variables.get(variable).orElse("")));
      }
    }
    return Optional.empty();
  }

  static void check(Variables variables) {
    names(variables).forEach(name -> parse(name, variables.get(name).orElseThrow()));
  }

  /** A script's own variable may have such a name too, but its value is not a rule. */
  static List<String> names(Variables variables) {
    return variables.all().keySet().stream()
        .filter(
            name -> name.startsWith(PREFIX) && RULE.matcher(variables.get(name).orElse("")).find())
        .toList();
  }

  private static SuffixRule parse(String variable, String rule) {
    Arguments arguments =
        new Syntax(variable, 0, Integer.MAX_VALUE)
            .honours("--format= --omitsuffix")
            .choice("--timezone", "UTC")
            .refuses(
                "--null-value= --not-null-value= --keep --force-type=",
                "null indicators are not supported.")
            .parse(Script.parse(rule).stream().flatMap(line -> line.words().stream()).toList());
    boolean date = arguments.operands().equals(List.of("date-converter"));
    if (!date && !arguments.operands().equals(List.of("timestamp-converter"))) {
      throw arguments.refusal("only date-converter and timestamp-converter are supported.");
    }
    return new SuffixRule(
        date ? ReadOption.DATE : ReadOption.TIMESTAMP,
        arguments.require("--format"),
        arguments.flag("--omitsuffix") ? variable.substring(PREFIX.length() - 1) : "");
  }

  String column(String name) {
    return name.substring(0, name.length() - omitted.length());
  }
}
