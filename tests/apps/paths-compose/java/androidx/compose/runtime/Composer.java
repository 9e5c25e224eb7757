package androidx.compose.runtime;

/** What every composable takes. */
public interface Composer {}
