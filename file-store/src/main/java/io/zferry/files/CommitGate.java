package io.zferry.files;

import io.zferry.error.ZferryException;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntSupplier;

/**
 * Keeps a command's exit status true when a signal such as SIGTERM arrives. Before the first commit
 * the signal stops the command, and no commit can start. After it, the command runs to its end and
 * exits with its own status.
 */
public final class CommitGate {
  private static boolean stopping;
  private static boolean committing;

  private CommitGate() {}

  /** Call this just before the step that changes a target. */
  public static synchronized void pass() {
    if (!committing) {
      requireRunning();
    }
    committing = true;
  }

  /** Refuses to start on another target once a signal has arrived. */
  public static synchronized void requireRunning() {
    if (stopping) {
      throw ZferryException.service("The run was stopped before it changed its target.");
    }
  }

  private static synchronized boolean stop() {
    stopping = true;
    return !committing;
  }

  /** Runs a process's one command, and exits with its status. */
  public static void runAndExit(IntSupplier command) {
    CompletableFuture<Integer> status = new CompletableFuture<>();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> onShutdown(status)));
    try {
      status.complete(command.getAsInt());
    } finally {
      status.complete(1);
    }
    System.exit(status.join());
  }

  private static void onShutdown(CompletableFuture<Integer> status) {
    if (status.isDone()) {
      return;
    }
    if (stop()) {
      ScratchFolder.closeAll();
    } else {
      Runtime.getRuntime().halt(status.join());
    }
  }
}
