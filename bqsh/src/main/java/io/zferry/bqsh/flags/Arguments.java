package io.zferry.bqsh.flags;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.ParseResult;

/** A command's flags and operands. A flag with an empty value counts as not given. */
public final class Arguments {
  private final String command;
  private final ParseResult parsed;

  Arguments(String command, ParseResult parsed) {
    this.command = command;
    this.parsed = parsed;
  }

  public List<String> operands() {
    return parsed.matchedPositionalValue(0, List.of());
  }

  public Optional<String> operand(int index) {
    return operands().stream().skip(index).findFirst();
  }

  /** Whether the flag is present, with any value. */
  public boolean has(String flag) {
    return parsed.hasMatchedOption(flag);
  }

  public boolean flag(String flag) {
    return flag(flag, false);
  }

  public boolean flag(String flag, boolean otherwise) {
    return parsed.matchedOptionValue(flag, otherwise);
  }

  /** Each value of a flag that may be repeated. */
  public List<String> all(String flag) {
    return parsed.matchedOptionValue(flag, List.of());
  }

  public Optional<String> text(String flag) {
    if (all(flag).size() > 1) {
      throw refusal(flag + " is given more than once.");
    }
    return all(flag).stream().filter(value -> !value.isEmpty()).findFirst();
  }

  /** A value in capitals. */
  public Optional<String> word(String flag) {
    return text(flag).map(value -> value.toUpperCase(Locale.ROOT));
  }

  public String require(String flag) {
    return text(flag).orElseThrow(() -> refusal(flag + " is missing."));
  }

  public Optional<Long> number(String flag) {
    return text(flag)
        .map(
            value -> {
              if (!value.matches("\\d{1,15}")) {
                throw refusal(flag + " takes a whole number, not " + value + ".");
              }
              return Long.valueOf(value);
            });
  }

  public Optional<Integer> count(String flag) {
    return number(flag).map(value -> (int) Math.min(value, Integer.MAX_VALUE));
  }

  /** A fraction from 0 to 1. As in the connector, a larger value counts as 1. */
  public BigDecimal fraction(String flag) {
    String value = text(flag).orElse("0");
    if (!value.matches("\\d{0,9}\\.?\\d{1,9}")) {
      throw refusal(flag + " takes a fraction such as 0.01, not " + value + ".");
    }
    return new BigDecimal(value).min(BigDecimal.ONE);
  }

  /** The comma-separated items of all of a flag's values. */
  public List<String> list(String flag) {
    return all(flag).stream()
        .flatMap(value -> Stream.of(value.split(",")))
        .filter(item -> !item.isEmpty())
        .toList();
  }

  /** A list of {@code key=value}. */
  public Map<String, String> pairs(String flag) {
    return pairs(flag, "=");
  }

  public Map<String, String> pairs(String flag, String separator) {
    Map<String, String> pairs = new LinkedHashMap<>();
    for (String item : list(flag)) {
      String[] parts = item.split(separator, 2);
      if (parts.length < 2 || pairs.put(parts[0], parts[1]) != null) {
        throw refusal(flag + " takes a list of key" + separator + "value, with each key once.");
      }
    }
    return pairs;
  }

  /** The deadline for a wait that starts now. */
  public Instant deadline(long usualMinutes) {
    return Instant.now()
        .plus(
            Duration.ofMinutes(count("--timeOutMinutes").map(Long::valueOf).orElse(usualMinutes)));
  }

  public UsageException refusal(String reason) {
    return new UsageException(command + ": " + reason);
  }
}
