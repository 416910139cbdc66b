"""A vault on disk, opened for both audiences, checked and audited."""

from vaultsync._project.check import Report, check_project
from vaultsync._project.opening import Opener, open_project
from vaultsync._project.project import Project

__all__ = ["Opener", "Project", "Report", "check_project", "open_project"]
