package io.zferry.error;

/** An option that a message can name. Pass it as an argument of {@link Message#of}. */
public interface OptionName {
  /** The name as the command line spells it, without the two hyphens. */
  String name();

  /** The option together with a value, as in {@code --encoding 037}. */
  default OptionRef with(Object value) {
    return new OptionRef(name(), value.toString());
  }
}
