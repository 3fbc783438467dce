package io.zferry.pipelines.journal;

import io.zferry.run.table.Changes;
import io.zferry.run.table.LoadRequest;
import io.zferry.warehouse.Warehouse;
import java.io.Serializable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;

/** Gives BigQuery the local scratch files under gs:// names. */
record Bucketed(Warehouse inner) implements InvocationHandler, Serializable {
  Warehouse warehouse() {
    return (Warehouse)
        Proxy.newProxyInstance(
            Warehouse.class.getClassLoader(), new Class<?>[] {Warehouse.class}, this);
  }

  @Override
  public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    if (method.isDefault()) {
      return InvocationHandler.invokeDefault(proxy, method, arguments);
    }
    if (!method.getName().equals("merge")) {
      return method.invoke(inner, arguments);
    }
    Changes changes = (Changes) arguments[1];
    LoadRequest rows = changes.rows();
    LoadRequest stored =
        new LoadRequest(
            rows.table(),
            rows.schema(),
            rows.files().stream().map(file -> "gs://bucket" + file).toList(),
            rows.expected());
    return inner.merge(
        (String) arguments[0],
        new Changes(
            stored,
            changes.key(),
            changes.dropsOthers(),
            null,
            changes.after(),
            changes.position()));
  }
}
