package io.zferry.bqsh.data;

import io.zferry.bqsh.flags.Arguments;
import io.zferry.bqsh.script.Variables;
import io.zferry.bqsh.step.Environment;
import io.zferry.bqsh.step.StepContext;
import io.zferry.copybook.Copybook;
import io.zferry.layout.CodePage;
import io.zferry.layout.DatasetLayout;
import io.zferry.layout.Field;
import io.zferry.layout.Layout;
import io.zferry.options.Dialect;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.zos.host.Allocated;
import io.zferry.zos.host.HostCopybook;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Reads copybooks, and turns a command's flags and variables into reading options. */
public final class Copybooks {
  private static final Map<String, String> PIC_T_ALIASES =
      Map.of("JPNEBCDIC1399_4IJ", "x-IBM939", "SCHEBCDIC935_6IJ", "x-IBM935");

  /** A copybook with the options under which a command reads it. */
  public record Described(Copybook copybook, ReadOptions options) {
    public Layout layout() {
      DatasetLayout dataset = copybook.layout(options);
      dataset.requirePositions("BQSH");
      return dataset.tables().get(0);
    }

    public List<Field> fields() {
      return layout().walk().filter(Field.class::isInstance).map(Field.class::cast).toList();
    }
  }

  private Copybooks() {}

  /** The dialect, unless {@code --parser_type} asks for the other version's parser. */
  private static Dialect dialect(Arguments arguments, Dialect usual, boolean remote) {
    Dialect dialect =
        arguments
            .word("--parser_type")
            .map(
                type ->
                    switch (type) {
                      case "LEGACY" -> Dialect.OPEN_SOURCE;
                      case "COPYBOOK" -> Dialect.SUCCESSOR;
                      default -> usual;
                    })
            .orElse(usual);
    return remote && usual == Dialect.OPEN_SOURCE && dialect == usual
        ? Dialect.OPEN_SOURCE_REMOTE
        : dialect;
  }

  /** The options that give the connector's flat columns. */
  private static ReadOptions flatOptions(Arguments arguments, Variables variables, boolean remote) {
    Dialect usual = Environment.dialect(variables);
    ReadOptions options =
        options(variables)
            .with(ReadOption.DIALECT, dialect(arguments, usual, remote).toString())
            .with(ReadOption.ENCODING, usual.page().name());
    return arguments
        .text("--pic_t_charset")
        .map(
            name -> options.with(ReadOption.PIC_T_ENCODING, PIC_T_ALIASES.getOrDefault(name, name)))
        .orElse(options);
  }

  /** The copybook of {@code --cobDsn} or DD COPYBOOK, for flat columns. */
  public static Described flat(Arguments arguments, StepContext step, boolean remote) {
    ReadOptions options =
        encoded(
            step.textOptions().and(flatOptions(arguments, step.variables(), remote)),
            arguments,
            step);
    Copybook copybook =
        HostCopybook.read(
            step.input(arguments.text("--cobDsn"), "COPYBOOK", "the records' layout"),
            options,
            OneLineEntries::toCobol);
    return named(new Described(copybook, options), arguments, step.variables());
  }

  /** Adds the options that depend on the fields' names. */
  private static Described named(Described plain, Arguments arguments, Variables variables) {
    // Finding the fields takes another parse, which a wide copybook makes costly.
    if (!arguments.flag("--lowerCaseColumnNames") && SuffixRule.names(variables).isEmpty()) {
      return plain;
    }
    ReadOptions options = plain.options();
    for (Field field : plain.fields()) {
      String column = field.name().column();
      if (column == null) {
        continue;
      }
      String wanted = column;
      Optional<SuffixRule> rule = SuffixRule.of(field, variables);
      if (rule.isPresent()) {
        options =
            options.with(rule.get().option(), field.name().path() + "=" + rule.get().pattern());
        wanted = rule.get().column(column);
      }
      wanted = arguments.flag("--lowerCaseColumnNames") ? wanted.toLowerCase(Locale.ROOT) : wanted;
      if (!wanted.equals(column)) {
        options = options.with(ReadOption.RENAME, field.name().path() + "=" + wanted);
      }
    }
    return new Described(plain.copybook(), options);
  }

  /** The copybook of {@code --copybook}, with its groups, tables and overlays. */
  public static Described nested(Arguments arguments, StepContext step) throws IOException {
    DataPath path = DataPath.of(arguments.text("--copybook").orElse("DD:COPYBOOK"));
    ReadOptions options =
        encoded(step.textOptions().and(options(step.variables())), arguments, step)
            .with(ReadOption.ALL_OVERLAYS, "true");
    Copybook copybook =
        path.isDataset()
            ? HostCopybook.read(path.dd(step, Allocated.Disposition.SHR), options)
            : Copybook.of(path.name(), path.text(step));
    return TranscodeConfiguration.apply(new Described(copybook, options), arguments, step);
  }

  private static ReadOptions options(Variables variables) {
    check(variables);
    // The connector reads every binary number as it is, and its scripts have no flag for this.
    return ReadOptions.DEFAULTS
        .with(ReadOption.BLANK_BINARY, "value")
        .with(ReadOption.BYTE_ORDER, "big")
        .with(
            ReadOption.NSYMBOL_DBCS,
            Boolean.toString(variables.get("NSYMBOL").orElse("").equalsIgnoreCase("DBCS")));
  }

  private static ReadOptions encoded(ReadOptions options, Arguments arguments, StepContext step) {
    return arguments
        .text("--encoding")
        .or(() -> step.encoding().map(CodePage::name))
        .map(page -> options.with(ReadOption.ENCODING, page))
        .orElse(options);
  }

  /** Refuses the variables that ask for what zferry does not do. */
  public static void check(Variables variables) {
    Environment.checkFeatures(variables);
    SuffixRule.check(variables);
  }
}
