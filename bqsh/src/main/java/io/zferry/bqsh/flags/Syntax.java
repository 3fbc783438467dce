package io.zferry.bqsh.flags;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/**
 * What a command accepts. Flags are listed with blanks between them. A flag's spellings are joined
 * by bars, the last being its name, and it ends with = if it takes a value.
 */
public final class Syntax {
  /** How a flag is handled. */
  public enum Effect {
    HONOURED,
    /** It could not change the result, so it is accepted and does nothing. */
    IDLE,
    REFUSED
  }

  /** One flag, and why it is refused or how its meaning differs from the connector's. */
  public record Flag(List<String> spellings, boolean valued, Effect effect, String note) {
    public String name() {
      return spellings.get(spellings.size() - 1);
    }
  }

  private final String name;
  private final int leastOperands;
  private final int mostOperands;
  private final List<Flag> flags = new ArrayList<>();
  private final Map<String, List<String>> choices = new LinkedHashMap<>();

  public Syntax(String name, int leastOperands, int mostOperands) {
    this.name = name;
    this.leastOperands = leastOperands;
    this.mostOperands = mostOperands;
  }

  public Syntax honours(String listed) {
    return add(listed, Effect.HONOURED, "");
  }

  /** Flags that work differently from the connector's. */
  public Syntax differs(String listed, String how) {
    return add(listed, Effect.HONOURED, how);
  }

  /** A flag that takes one of some words, in any letter case. */
  public Syntax choice(String flag, String... words) {
    choices.put(flag, List.of(words));
    return honours(flag + "=");
  }

  public Syntax idle(String listed) {
    return add(listed, Effect.IDLE, "");
  }

  public Syntax refuses(String listed, String reason) {
    return add(listed, Effect.REFUSED, reason);
  }

  private Syntax add(String listed, Effect effect, String note) {
    for (String flag : listed.split(" ", -1)) {
      flags.add(
          new Flag(
              List.of(flag.replace("=", "").split("\\|", -1)), flag.endsWith("="), effect, note));
    }
    return this;
  }

  /** The words that call the command. */
  public String name() {
    return name;
  }

  public List<Flag> flags() {
    return List.copyOf(flags);
  }

  /** Reads the words after the command's name, or refuses them. */
  public Arguments parse(List<String> words) {
    ParseResult parsed;
    try {
      parsed = parser().parseArgs(words.toArray(String[]::new));
    } catch (ParameterException wrong) {
      throw new UsageException(name + ": " + wrong.getMessage());
    }
    Arguments arguments = new Arguments(name, parsed);
    for (Flag flag : flags) {
      if (flag.effect() == Effect.REFUSED
          && (flag.valued() ? arguments.has(flag.name()) : arguments.flag(flag.name()))) {
        throw arguments.refusal(flag.name() + " is refused: " + flag.note());
      }
    }
    choices.forEach(
        (flag, allowed) -> {
          if (arguments.word(flag).filter(word -> !allowed.contains(word)).isPresent()) {
            throw arguments.refusal(
                flag
                    + "="
                    + arguments.require(flag)
                    + " is refused: it takes "
                    + String.join(", ", allowed)
                    + ".");
          }
        });
    int count = arguments.operands().size();
    if (count < leastOperands || count > mostOperands) {
      throw arguments.refusal(
          "it takes "
              + leastOperands
              + (mostOperands > leastOperands ? " to " + mostOperands : "")
              + " operands, but was given "
              + arguments.operands()
              + ".");
    }
    return arguments;
  }

  public String help() {
    return parser().getUsageMessage(CommandLine.Help.Ansi.OFF);
  }

  private CommandLine parser() {
    CommandSpec spec = CommandSpec.create().name(name).interpolateVariables(false);
    spec.addPositional(
        PositionalParamSpec.builder()
            .paramLabel("OPERAND")
            .arity("0..*")
            .type(List.class)
            .auxiliaryTypes(String.class)
            .build());
    for (Flag flag : flags) {
      OptionSpec.Builder option =
          OptionSpec.builder(flag.spellings().toArray(String[]::new))
              .description(
                  switch (flag.effect()) {
                    case HONOURED -> flag.note();
                    case IDLE -> "Has no effect.";
                    case REFUSED -> "Refused: " + flag.note();
                  });
      spec.addOption(
          (flag.valued()
                  ? option
                      .paramLabel("VALUE")
                      .arity("1")
                      .type(List.class)
                      .auxiliaryTypes(String.class)
                  : option
                      .paramLabel("true|false")
                      .arity("0..1")
                      .fallbackValue("true")
                      .type(boolean.class))
              .build());
    }
    return new CommandLine(spec)
        .setExpandAtFiles(false)
        .setPosixClusteredShortOptionsAllowed(false);
  }
}
