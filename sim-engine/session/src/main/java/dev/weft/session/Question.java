package dev.weft.session;

/** Something to find out about a fabric. It works on a simulated one and on the real one alike. */
public interface Question<R> {
  R answer(Session session);
}
