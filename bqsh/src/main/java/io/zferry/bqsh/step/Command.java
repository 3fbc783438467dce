package io.zferry.bqsh.step;

import io.zferry.bqsh.flags.Arguments;
import io.zferry.bqsh.flags.Syntax;
import java.io.IOException;
import java.util.List;

/** One command of the shell. It fails by throwing. */
public interface Command {
  Syntax syntax();

  void run(Arguments arguments, StepContext step) throws IOException;

  /** How this call differs from the connector, apart from the notes on its flags. */
  default List<String> differences(Arguments arguments) {
    return List.of();
  }
}
