include(":app", ":player")
