plugins { id("com.android.library") }

android { namespace = "com.example.player" }
