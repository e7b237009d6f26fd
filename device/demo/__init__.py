"""The demo app: screens with planted faults, whose trees and pixels are drawn from one description."""
