"""uiautomator2's server: JSON-RPC over HTTP on the device's port 9008."""

import http.client
import io
import json
from typing import Any

from device import dumps
from device.faults import Fault
from device.handset import Handset
from device.wire import Stream

PORT = 9008
JAVA_EXCEPTION, NO_SUCH_METHOD = -32001, -32601


def serve_automation(handset: Handset, stream: Stream) -> None:
    """Answers one request."""
    request = io.BufferedReader(stream)
    first_line = request.readline()
    body = request.read(int(http.client.parse_headers(request).get("Content-Length", 0)))
    if first_line.startswith(b"GET /ping "):
        reply = b"pong"
    elif body:
        call = json.loads(body)
        outcome = _call(handset, call["method"], call.get("params"))
        if call["method"] == "click" and Fault.LOST_TAP_REPLY in handset.faults:
            return
        reply = json.dumps({"jsonrpc": "2.0", "id": call.get("id"), **outcome}).encode()
    else:
        return
    stream.write(b"HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: %d\r\n\r\n%b" % (len(reply), reply))


def _call(handset: Handset, method: str, params: Any) -> dict[str, Any]:
    if Fault.AUTOMATION_LOST in handset.faults:
        stack = "java.lang.IllegalStateException: UiAutomation not connected!"
        return {"error": {"code": JAVA_EXCEPTION, "message": "java.lang.IllegalStateException", "data": stack}}
    if Fault.DUMP_ERROR in handset.faults and method == "dumpWindowHierarchy":
        handset.calls["dump"] += 1
        return {"error": {"code": JAVA_EXCEPTION, "message": "java.lang.StackOverflowError", "data": ""}}
    result: Any = None
    match method:
        case "dumpWindowHierarchy":
            handset.calls["compressed_dump"] += bool(params[0])
            result = _dump(handset, *params[1:])
        case "takeScreenshot":
            picture = handset.screenshot("jpeg-base64")
            result = picture.decode() if picture else None
        case "deviceInfo":
            result = _device_info(handset)
        case "click":
            handset.tap(int(params[0]), int(params[1]))
            result = True
        case "setConfigurator":
            handset.automation_flags = params[0].get("uiAutomationFlags", handset.automation_flags)
            result = {"uiAutomationFlags": handset.automation_flags}
        case "getConfigurator":
            result = {"uiAutomationFlags": handset.automation_flags}
        case _:
            return {"error": {"code": NO_SUCH_METHOD, "message": "method not found"}}
    return {"result": result}


def _dump(handset: Handset, max_depth: int = 50, active_only: bool = False) -> str | None:
    xml = handset.tree(handset.automation_flags)
    if Fault.NULL_TREE in handset.faults:
        return None
    if xml is None:
        return dumps.EMPTY
    reverse = Fault.SHUFFLED_WINDOWS in handset.faults and handset.calls["dump"] % 2 == 0
    return dumps.server_dump(xml, max_depth, active_only=active_only, reverse=reverse)


def _device_info(handset: Handset) -> dict[str, Any]:
    width, height = handset.size
    return {
        "currentPackageName": dumps.foreground_package(handset.slide.xml),
        "displayWidth": width,
        "displayHeight": height,
        "displayRotation": handset.rotation,
        "displaySizeDpX": width * 160 // handset.dpi,
        "displaySizeDpY": height * 160 // handset.dpi,
        "productName": "standin",
        "naturalOrientation": handset.rotation % 2 == 0,
        "screenOn": True,
        "sdkInt": 34,
    }
