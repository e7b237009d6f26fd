"""The on-device agent's Java source (`src/`), the fake Android that it is compiled and tested on, and its build.

The dex is copied to /data/local/tmp, run with `app_process`, and deletes itself as it starts. It lives only as long as
its adb stream, over which it speaks the protocol at the top of a11y_assist/adb/agent.py. To uiautomator2's attributes
it adds importance, labelling and traversal links, state and role descriptions, headings, pane and window titles,
ranges, collections, custom actions, live regions and input types. The text of a field that Android marks as a password,
and its echoes in other nodes, never leave the device.

It uses three hidden members: the constructors of `UiAutomationConnection` and `UiAutomation`, and `connect(int)`. These
and every other Android member that it names match the SDK's sources for API 26 to 35. For API 36 only the node getters
were checked, against a published list of signatures.

`python -m device.agent` rebuilds a11y_assist/data/agent.dex. It needs no SDK, as it compiles against `framework/`. A
test fails if the source changes without a rebuild.
"""
