package io.zferry.overrides;

import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.options.Assignment;
import io.zferry.options.ReadOption;

/** One value of an option, for the messages about it. */
record OptionValue(ReadOption<?> option, String value) {
  static OptionValue of(ReadOption<?> option, Assignment assignment) {
    return new OptionValue(option, assignment.name() + "=" + assignment.value());
  }

  ZferryException error(String problem) {
    return error(Message.plain(problem));
  }

  ZferryException error(Message problem) {
    return ZferryException.setup("%s: %s", option.with(value), problem);
  }
}
