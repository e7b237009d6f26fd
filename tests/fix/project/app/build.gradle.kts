plugins { id("com.android.application") }

android { namespace = "com.example.shop" }

dependencies { implementation(project(":player")) }
