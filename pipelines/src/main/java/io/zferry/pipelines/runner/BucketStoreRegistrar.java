package io.zferry.pipelines.runner;

import io.zferry.cloud.ManagedSecrets;
import io.zferry.cloud.storage.BucketFileStore;
import io.zferry.files.Secrets;
import java.util.List;
import org.apache.beam.sdk.io.FileSystem;
import org.apache.beam.sdk.io.FileSystemRegistrar;
import org.apache.beam.sdk.options.PipelineOptions;

/**
 * Gives gs:// paths to zferry's own Cloud Storage client, with the pipeline's endpoint and
 * credentials. It adds no file system to Beam: it is a registrar because every runner calls those
 * on each worker. Beam's client sends no checksums, and its retries have no common time limit.
 */
public final class BucketStoreRegistrar implements FileSystemRegistrar {
  @Override
  public Iterable<FileSystem<?>> fromOptions(PipelineOptions options) {
    BucketFileStore.register(() -> Runners.storageAccess(options));
    Secrets.register(name -> ManagedSecrets.read(Runners.storageAccess(options), name));
    return List.of();
  }
}
